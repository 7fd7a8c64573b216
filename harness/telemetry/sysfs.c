// The provider of the sensors of AMD's and Intel's cards. It reads the files that their kernel
// drivers keep in the card's folder in sysfs, and in its hwmon folder.
#include "base/files.h"
#include "base/text.h"
#include "telemetry/amd_ras.h"
#include "telemetry/provider.h"

#include <math.h>
#include <string.h>

enum { MOST_FILES = 2 };

// The first of the files that answers counts. A name that starts with "hwmon/" or "drm/" is in the
// card's own folder below that one.
typedef struct {
    const char *files[MOST_FILES];
    double units; // of the file, in one unit of the sensor
} Source;

typedef struct {
    const char *name;
    Source sensors[SENSOR_THROTTLES];
    Source power_limit, memory_limit;
    const char *throttle_prefix;
} Driver;

// AMD's second temperature is the chip's hottest point, and its first is the chip's edge.
// Under xe, the first channel is the whole card, and the second is the chip.
static const Driver drivers[] = {
    {"amdgpu",
     {[SENSOR_SM_CLOCK] = {{"hwmon/freq1_input"}, 1e6},
      [SENSOR_MEMORY_CLOCK] = {{"hwmon/freq2_input"}, 1e6},
      [SENSOR_TEMPERATURE] = {{"hwmon/temp2_input", "hwmon/temp1_input"}, 1e3},
      [SENSOR_MEMORY_TEMPERATURE] = {{"hwmon/temp3_input"}, 1e3},
      [SENSOR_POWER] = {{"hwmon/power1_average", "hwmon/power1_input"}, 1e6}},
     .power_limit = {{"hwmon/power1_cap"}, 1e6},
     .memory_limit = {{"hwmon/temp3_crit"}, 1e3}},
    {"i915",
     {[SENSOR_SM_CLOCK] = {{"drm/gt_act_freq_mhz"}, 1},
      [SENSOR_TEMPERATURE] = {{"hwmon/temp1_input"}, 1e3},
      [SENSOR_ENERGY] = {{"hwmon/energy1_input"}, 1e6}},
     .power_limit = {{"hwmon/power1_max"}, 1e6},
     .throttle_prefix = "drm/gt/gt0/throttle_reason_"},
    {"xe",
     {[SENSOR_SM_CLOCK] = {{"tile0/gt0/freq0/act_freq"}, 1},
      [SENSOR_TEMPERATURE] = {{"hwmon/temp2_input"}, 1e3},
      [SENSOR_MEMORY_TEMPERATURE] = {{"hwmon/temp3_input"}, 1e3},
      [SENSOR_ENERGY] = {{"hwmon/energy1_input", "hwmon/energy2_input"}, 1e6}},
     .power_limit = {{"hwmon/power1_max", "hwmon/power2_max"}, 1e6},
     .throttle_prefix = "tile0/gt0/freq0/throttle/reason_"},
};

typedef struct {
    const Driver *driver;
    char *folder;
    char *hwmon, *drm; // or NULL
    bool is_partition; // which draws only part of the card's power
} Card;

static const Driver *driver_of(const char *folder) {
    g_autofree char *link = g_build_filename(folder, "driver", NULL);
    g_autofree char *target = g_file_read_link(link, NULL);
    g_autofree char *name = g_path_get_basename(target ? target : "");
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++)
        if (g_str_equal(name, drivers[i].name))
            return &drivers[i];
    return NULL;
}

// Returns the folder in `parent` whose name has the prefix. With `name`, its file of that name must
// hold that text: i915 has further hwmon folders for the parts of a chip.
static char *find_folder(const char *folder, const char *parent, const char *prefix,
                         const char *name) {
    g_autofree char *above = g_build_filename(folder, parent, NULL);
    g_autoptr(GDir) entries = g_dir_open(above, 0, NULL);
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(above, entry, NULL);
        g_autofree char *own_name = read_system_file(path, "name");
        if (g_str_has_prefix(entry, prefix) && (!name || g_str_equal(own_name, name)))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void *open_card(const DeviceInfo *device) {
    if (device->is_nvidia || !device->pci_address[0])
        return NULL;
    g_autofree char *folder = pcie_device_folder(device->pci_address);
    const Driver *driver = driver_of(folder);
    if (!driver)
        return NULL;
    Card *card = g_new(Card, 1);
    *card = (Card){driver, g_strdup(folder), find_folder(folder, "hwmon", "hwmon", driver->name),
                   find_folder(folder, "drm", "card", NULL), device->is_partition};
    return card;
}

static void close_card(void *pointer) {
    Card *card = pointer;
    g_free(card->folder);
    g_free(card->hwmon);
    g_free(card->drm);
    g_free(card);
}

static double read_number(const Card *card, const char *file) {
    const char *folder = g_str_has_prefix(file, "hwmon/") ? card->hwmon
                         : g_str_has_prefix(file, "drm/") ? card->drm
                                                          : card->folder;
    return folder
               ? read_system_number(folder, folder == card->folder ? file : strchr(file, '/') + 1)
               : (double)NAN;
}

// A driver gives 0 for a sensor that the card lacks, a limit that is off, and a clock that rests.
static double read_source(const Card *card, const Source *source) {
    for (size_t i = 0; i < MOST_FILES && source->files[i]; i++) {
        const double value = read_number(card, source->files[i]);
        if (value > 0)
            return value / source->units;
    }
    return NAN;
}

static double throttles(const Card *card) {
    static const struct {
        const char *reason;
        Throttle throttle;
    } meanings[] = {{"pl1", THROTTLE_POWER_CAP},   {"pl2", THROTTLE_POWER_CAP},
                    {"pl4", THROTTLE_POWER_CAP},   {"thermal", THROTTLE_HEAT},
                    {"ratl", THROTTLE_HEAT},       {"vr_thermalert", THROTTLE_HEAT},
                    {"prochot", THROTTLE_HARDWARE}};
    unsigned sum = 0;
    bool is_known = false;
    for (size_t i = 0; card->driver->throttle_prefix && i < G_N_ELEMENTS(meanings); i++) {
        g_autofree char *file =
            g_strconcat(card->driver->throttle_prefix, meanings[i].reason, NULL);
        const double is_active = read_number(card, file);
        is_known |= !isnan(is_active);
        sum |= is_active > 0 ? meanings[i].throttle : 0;
    }
    return is_known ? sum : (double)NAN;
}

static double read_sensor(void *pointer, Sensor sensor) {
    const Card *card = pointer;
    if (sensor == SENSOR_THROTTLES)
        return throttles(card);
    if (card->is_partition && (sensor == SENSOR_POWER || sensor == SENSOR_FREE_MEMORY))
        return NAN;
    if (sensor == SENSOR_FREE_MEMORY)
        return read_number(card, "mem_info_vram_total") - read_number(card, "mem_info_vram_used");
    return read_source(card, &card->driver->sensors[sensor]);
}

static void put_text(const Card *card, json_t *record, const char *key, const char *file) {
    g_autofree char *text = read_system_file(card->folder, file);
    if (g_strstrip(text)[0])
        json_put(record, key, json_text(text));
}

static void describe(void *pointer, DeviceInfo *device) {
    const Card *card = pointer;
    g_autoptr(json_t) record = json_object();
    put_text(card, record, "serial", "serial_number");
    put_text(card, record, "part_number", "product_number");
    put_text(card, record, "vbios", "vbios_version");
    put_whole_number(record, "power_limit_watts", read_source(card, &card->driver->power_limit));
    put_whole_number(record, "memory_limit_celsius",
                     read_source(card, &card->driver->memory_limit));
    amd_ras_add_record(card->folder, record);
    g_autofree char *line = json_to_line(record);
    SET_TEXT(device->service_record, line);
}

static json_t *read_errors(void *pointer) {
    const Card *card = pointer;
    json_t *errors = json_object();
    amd_ras_add_errors(card->folder, errors);
    put_whole_number(errors, "pcie_replays", read_number(card, "pcie_replay_count"));
    if (!driver_of(card->folder))
        json_put(errors, "gpu_lost", json_true());
    return errors;
}

const SensorProvider sysfs_provider = {
    .open = open_card,
    .close = close_card,
    .describe = describe,
    .read = read_sensor,
    .read_errors = read_errors,
};
