// The provider of the sensors of NVIDIA's cards. It reads them through NVML, NVIDIA's management
// library, which is loaded at run time.
#include "api/nvidia.h"
#include "base/library.h"
#include "base/text.h"
#include "telemetry/nvml_abi.h"
#include "telemetry/provider.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// A set of a GPU's NVLinks, with a bit for each.
typedef uint64_t Nvlinks;

typedef struct {
    void *library;
    DeviceHandle handle, instance; // for a MIG instance, `handle` is the GPU that holds it
    bool is_mig_instance;
    atomic_bool is_lost;
    Events events;
    Nvlinks nvlinks; // those that may still be up, so that a GPU without any is asked only once
    // The remaining members are of the current case.
    Nvlinks watched_nvlinks;
    int xid_count;
    char xids[1024];
} Nvml;

static bool succeeded(Nvml *nvml, int status) {
    if (status == GPU_IS_LOST)
        nvml->is_lost = true;
    return status == 0;
}

typedef void (*Function)(void);

static Function find(const Nvml *nvml, const char *name) {
    Function function = NULL;
    bind_symbol(nvml->library, name, &function);
    return function;
}

// Calls the function with that name and those types, which an older driver may lack, and gives its
// status.
// NOLINTBEGIN(bugprone-macro-parentheses): `types` is a list of parameters
#define STATUS_OF(nvml, name, types, ...)                                                          \
    __extension__({                                                                                \
        const Function found = find(nvml, name);                                                   \
        found ? ((int(*) types)found)(__VA_ARGS__) : FUNCTION_NOT_FOUND;                           \
    })
// NOLINTEND(bugprone-macro-parentheses)

#define CALL(nvml, ...) succeeded(nvml, STATUS_OF(nvml, __VA_ARGS__))

// Returns a handle without a card, or NULL without the library or a driver.
static Nvml *start_library(void) {
    g_autofree Nvml *nvml = g_new0(Nvml, 1);
    nvml->nvlinks = UINT64_MAX;
    nvml->library = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
    return CALL(nvml, "nvmlInit_v2", (void), ) ? g_steal_pointer(&nvml) : NULL;
}

static void close_card(void *card) {
    Nvml *nvml = card;
    if (nvml->events)
        (void)CALL(nvml, "nvmlEventSetFree", (Events), nvml->events);
    (void)CALL(nvml, "nvmlShutdown", (void), );
    g_free(nvml);
}

static int count_gpus(void) {
    Nvml *nvml = start_library();
    unsigned count = 0;
    const bool is_known = nvml && CALL(nvml, "nvmlDeviceGetCount_v2", (unsigned *), &count);
    g_clear_pointer(&nvml, close_card);
    return is_known ? (int)count : 0;
}

static void *open_card(const DeviceInfo *device) {
    Nvml *nvml = device->is_nvidia ? start_library() : NULL;
    if (!nvml)
        return NULL;
    if (!CALL(nvml, "nvmlDeviceGetHandleByUUID", (const char *, DeviceHandle *), device->id,
              &nvml->instance)) {
        close_card(nvml);
        return NULL;
    }
    nvml->handle = nvml->instance;
    nvml->is_mig_instance = g_str_has_prefix(device->id, "MIG-") &&
                            CALL(nvml, "nvmlDeviceGetDeviceHandleFromMigDeviceHandle",
                                 (DeviceHandle, DeviceHandle *), nvml->instance, &nvml->handle);
    return nvml;
}

// These give NaN for what is not known.
static double number(Nvml *nvml, const char *name) {
    unsigned value = 0;
    return CALL(nvml, name, (DeviceHandle, unsigned *), nvml->handle, &value) ? value : (double)NAN;
}

static double number_of(Nvml *nvml, const char *name, int which) {
    unsigned value = 0;
    return CALL(nvml, name, (DeviceHandle, int, unsigned *), nvml->handle, which, &value)
               ? value
               : (double)NAN;
}

static double wide_number(Nvml *nvml, const char *name) {
    Wide value = 0;
    return CALL(nvml, name, (DeviceHandle, Wide *), nvml->handle, &value) ? (double)value
                                                                          : (double)NAN;
}

static double ecc_errors(Nvml *nvml, int kind, int since) {
    Wide value = 0;
    return CALL(nvml, "nvmlDeviceGetTotalEccErrors", (DeviceHandle, int, int, Wide *), nvml->handle,
                kind, since, &value)
               ? (double)value
               : (double)NAN;
}

// A temperature of 0 stands for a sensor that the card lacks.
static double if_positive(double celsius) {
    return celsius > 0 ? celsius : (double)NAN;
}

static PcieLink link_of(Nvml *nvml, const char *generation_call, const char *width_call) {
    const double generation = number(nvml, generation_call), width = number(nvml, width_call);
    return generation > 0 && width > 0 ? (PcieLink){(int)generation, (int)width} : (PcieLink){0};
}

static void put_text(Nvml *nvml, json_t *record, const char *key, const char *name) {
    char text[96];
    if (CALL(nvml, name, (DeviceHandle, char *, unsigned), nvml->handle, text, sizeof text))
        json_put(record, key, json_text(text));
}

static void put_mode(Nvml *nvml, json_t *record, const char *key, const char *name) {
    unsigned current = 0, pending = 0;
    if (CALL(nvml, name, (DeviceHandle, unsigned *, unsigned *), nvml->handle, &current, &pending))
        json_put(record, key, json_string(current ? "on" : "off"));
}

typedef struct {
    Nvlinks up, down; // a link that does not exist, or does not answer, is in neither
} NvlinkStates;

static NvlinkStates nvlink_states(Nvml *nvml, Nvlinks asked) {
    NvlinkStates states = {0};
    for (int link = 0; link < MOST_NVLINKS; link++) {
        if (!(asked >> link & 1))
            continue;
        const double state = number_of(nvml, "nvmlDeviceGetNvLinkState", link);
        states.up |= (Nvlinks)(state > 0) << link;
        states.down |= (Nvlinks)(state == 0) << link;
    }
    return states;
}

static double field_number(const FieldValue *field) {
    if (field->status != 0)
        return NAN;
    switch (field->type) {
    case TYPE_DOUBLE:
        return field->value.real;
    case TYPE_UNSIGNED:
        return field->value.narrow;
    case TYPE_UNSIGNED_LONG:
    case TYPE_UNSIGNED_LONG_LONG:
        return (double)field->value.wide;
    case TYPE_LONG_LONG:
        return (double)field->value.signed_wide;
    case TYPE_INT:
        return field->value.signed_narrow;
    default:
        return NAN;
    }
}

static bool read_fields(Nvml *nvml, int count, FieldValue *values) {
    return CALL(nvml, "nvmlDeviceGetFieldValues", (DeviceHandle, int, FieldValue *), nvml->handle,
                count, values);
}

static double read_field(Nvml *nvml, unsigned field) {
    FieldValue value = {.field = field, .status = -1};
    return read_fields(nvml, 1, &value) ? field_number(&value) : (double)NAN;
}

// Returns NaN unless there are links, and each of them gives the field.
static double sum_over_nvlinks(Nvml *nvml, Nvlinks links, unsigned field) {
    FieldValue values[MOST_NVLINKS];
    int count = 0;
    for (unsigned link = 0; link < MOST_NVLINKS; link++)
        if (links >> link & 1)
            values[count++] = (FieldValue){.field = field, .scope = link, .status = -1};
    if (count == 0 || !read_fields(nvml, count, values))
        return NAN;
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += field_number(&values[i]);
    return sum;
}

static void put_nvlinks(Nvml *nvml, json_t *record) {
    const NvlinkStates states = nvlink_states(nvml, UINT64_MAX);
    if (states.up || states.down)
        put_whole_number(record, "active_nvlinks", __builtin_popcountll(states.up));
    const double gbs = sum_over_nvlinks(nvml, states.up, FIELD_LINK_MBS) / 1000;
    if (gbs > 0)
        put_whole_number(record, "nvlink_gbs", gbs);
}

// Cards before Ampere retire the pages that have errors, and later ones remap rows.
static void put_memory_repairs(Nvml *nvml, json_t *record) {
    unsigned corrected = 0, uncorrected = 0, is_pending = 0, has_failed = 0;
    if (CALL(nvml, "nvmlDeviceGetRemappedRows",
             (DeviceHandle, unsigned *, unsigned *, unsigned *, unsigned *), nvml->handle,
             &corrected, &uncorrected, &is_pending, &has_failed)) {
        put_whole_number(record, "remapped_rows", corrected + uncorrected);
        json_put(record, "remapping",
                 json_string(has_failed   ? "failed"
                             : is_pending ? "pending"
                                          : "ok"));
        return;
    }
    put_whole_number(record, "retired_pages",
                     read_field(nvml, FIELD_RETIRED_SINGLE_BIT) +
                         read_field(nvml, FIELD_RETIRED_DOUBLE_BIT));
    const double pending = read_field(nvml, FIELD_RETIRED_PENDING);
    if (!isnan(pending))
        json_put(record, "retirement", json_string(pending > 0 ? "pending" : "ok"));
}

// The names follow nvmlDeviceGpuRecoveryAction_t. An action of a later driver keeps its number.
static void put_recovery_action(Nvml *nvml, json_t *record) {
    static const char *const names[] = {"none", "reset", "reboot", "drain P2P", "drain and reset"};
    const double action = read_field(nvml, FIELD_RECOVERY_ACTION);
    if (action >= 0)
        json_put(record, "recovery_action",
                 (size_t)action < G_N_ELEMENTS(names) ? json_string(names[(size_t)action])
                                                      : json_sprintf("action %.0f", action));
}

static json_t *service_record(Nvml *nvml) {
    json_t *record = json_object();
    put_text(nvml, record, "serial", "nvmlDeviceGetSerial");
    put_text(nvml, record, "part_number", "nvmlDeviceGetBoardPartNumber");
    put_whole_number(record, "module_id", number(nvml, "nvmlDeviceGetModuleId"));
    put_text(nvml, record, "vbios", "nvmlDeviceGetVbiosVersion");
    put_whole_number(record, "power_limit_watts",
                     number(nvml, "nvmlDeviceGetEnforcedPowerLimit") / 1000);
    put_whole_number(
        record, "memory_limit_celsius",
        if_positive(number_of(nvml, "nvmlDeviceGetTemperatureThreshold", THRESHOLD_MEMORY_MAX)));
    put_mode(nvml, record, "ecc_mode", "nvmlDeviceGetEccMode");
    put_mode(nvml, record, "mig_mode", "nvmlDeviceGetMigMode");
    put_whole_number(record, "lifetime_ecc_corrected", ecc_errors(nvml, CORRECTED, LIFETIME));
    put_whole_number(record, "lifetime_ecc_uncorrected", ecc_errors(nvml, UNCORRECTED, LIFETIME));
    put_nvlinks(nvml, record);
    put_memory_repairs(nvml, record);
    put_recovery_action(nvml, record);
    return record;
}

// A list without room gives only the count, in all versions of the call.
static int count_processes(const Nvml *nvml) {
    Function list = find(nvml, "nvmlDeviceGetComputeRunningProcesses_v3");
    list = list ? list : find(nvml, "nvmlDeviceGetComputeRunningProcesses_v2");
    unsigned count = 0;
    return list && ((int (*)(DeviceHandle, unsigned *, void *))list)(nvml->instance, &count,
                                                                     NULL) == INSUFFICIENT_SIZE
               ? (int)count
               : 0;
}

static void describe(void *card, DeviceInfo *device) {
    Nvml *nvml = card;
    char version[80];
    if (CALL(nvml, "nvmlSystemGetDriverVersion", (char *, unsigned), version, sizeof version))
        SET_TEXT(device->driver, version);
    device->processes = count_processes(nvml);
    device->is_exclusive = number(nvml, "nvmlDeviceGetComputeMode") == MODE_EXCLUSIVE_PROCESS;
    device->max_clock_mhz = fmax(number_of(nvml, "nvmlDeviceGetMaxClockInfo", CLOCK_SM), 0);
    if (device->peak_memory == 0 && !nvml->is_mig_instance)
        device->peak_memory =
            fmax(nvidia_peak_memory(number_of(nvml, "nvmlDeviceGetMaxClockInfo", CLOCK_MEMORY),
                                    number(nvml, "nvmlDeviceGetMemoryBusWidth")),
                 0);
    const PcieLink best =
        link_of(nvml, "nvmlDeviceGetMaxPcieLinkGeneration", "nvmlDeviceGetMaxPcieLinkWidth");
    if (best.width) {
        device->link_generation = best.generation;
        device->link_width = best.width;
    }
    g_autoptr(json_t) record = service_record(nvml);
    g_autofree char *line = json_to_line(record);
    SET_TEXT(device->service_record, line);
}

static PcieLink current_link(void *card) {
    return link_of(card, "nvmlDeviceGetCurrPcieLinkGeneration", "nvmlDeviceGetCurrPcieLinkWidth");
}

// In this function and the next, the second call is for older drivers. NVML 13 deprecates it.
static double temperature(Nvml *nvml) {
    Temperature answer = {TEMPERATURE_VERSION, TEMPERATURE_GPU};
    return CALL(nvml, "nvmlDeviceGetTemperatureV", (DeviceHandle, Temperature *), nvml->handle,
                &answer)
               ? answer.celsius
               : number_of(nvml, "nvmlDeviceGetTemperature", TEMPERATURE_GPU);
}

static double throttles(Nvml *nvml) {
    static const struct {
        Wide reason;
        Throttle throttle;
    } meanings[] = {{REASON_POWER_CAP, THROTTLE_POWER_CAP},
                    {REASON_HARDWARE, THROTTLE_HARDWARE},
                    {REASON_HEAT, THROTTLE_HEAT},
                    {REASON_CRITICAL_HEAT, THROTTLE_CRITICAL_HEAT},
                    {REASON_POWER_BRAKE, THROTTLE_POWER_BRAKE}};
    double reasons = wide_number(nvml, "nvmlDeviceGetCurrentClocksEventReasons");
    if (isnan(reasons))
        reasons = wide_number(nvml, "nvmlDeviceGetCurrentClocksThrottleReasons");
    if (isnan(reasons))
        return NAN;
    unsigned sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        sum |= (Wide)reasons & meanings[i].reason ? meanings[i].throttle : 0;
    return sum;
}

static double free_memory(Nvml *nvml) {
    MemoryInfo memory = {0};
    return CALL(nvml, "nvmlDeviceGetMemoryInfo", (DeviceHandle, MemoryInfo *), nvml->instance,
                &memory)
               ? (double)memory.free
               : (double)NAN;
}

static double read_sensor(void *card, Sensor sensor) {
    Nvml *nvml = card;
    switch (sensor) {
    case SENSOR_SM_CLOCK:
        return number_of(nvml, "nvmlDeviceGetClockInfo", CLOCK_SM);
    case SENSOR_MEMORY_CLOCK:
        return number_of(nvml, "nvmlDeviceGetClockInfo", CLOCK_MEMORY);
    case SENSOR_TEMPERATURE:
        return temperature(nvml);
    case SENSOR_MEMORY_TEMPERATURE:
        return if_positive(read_field(nvml, FIELD_MEMORY_TEMPERATURE));
    case SENSOR_POWER: // a MIG instance draws only part of the GPU's power
        return nvml->is_mig_instance ? (double)NAN : number(nvml, "nvmlDeviceGetPowerUsage") / 1000;
    case SENSOR_ENERGY:
        return nvml->is_mig_instance
                   ? (double)NAN
                   : wide_number(nvml, "nvmlDeviceGetTotalEnergyConsumption") / 1000;
    case SENSOR_THROTTLES:
        return throttles(nvml);
    case SENSOR_FREE_MEMORY:
        break;
    }
    return free_memory(nvml);
}

static void begin_case(void *card, bool watches_links) {
    Nvml *nvml = card;
    if (watches_links)
        nvml->nvlinks = nvlink_states(nvml, nvml->nvlinks).up;
    nvml->watched_nvlinks = watches_links ? nvml->nvlinks : 0;
    nvml->xid_count = 0;
    nvml->xids[0] = '\0';
    if (!nvml->events && CALL(nvml, "nvmlEventSetCreate", (Events *), &nvml->events) &&
        !CALL(nvml, "nvmlDeviceRegisterEvents", (DeviceHandle, Wide, Events), nvml->handle,
              EVENT_XID, nvml->events))
        (void)CALL(nvml, "nvmlEventSetFree", (Events), g_steal_pointer(&nvml->events));
}

// The wait reports the loss of any GPU, so only a call on this card can show that it is the one.
static bool next_event(Nvml *nvml, Event *event) {
    const int status =
        STATUS_OF(nvml, "nvmlEventSetWait_v2", (Events, Event *, unsigned), nvml->events, event, 0);
    if (status == GPU_IS_LOST)
        read_sensor(nvml, SENSOR_SM_CLOCK);
    return status == 0;
}

// An Xid that no longer fits the list is only counted.
static bool poll_events(void *card) {
    Nvml *nvml = card;
    const int before = nvml->xid_count;
    Event event = {0};
    while (nvml->events && next_event(nvml, &event)) {
        char xid[16];
        FORMAT_TEXT(xid, "%s%u", nvml->xid_count++ ? " " : "", (unsigned)event.data);
        if (strlen(nvml->xids) + strlen(xid) < sizeof nvml->xids)
            g_strlcat(nvml->xids, xid, sizeof nvml->xids);
    }
    return nvml->xid_count > before || nvml->is_lost;
}

static void put_nvlink_errors(Nvml *nvml, json_t *errors) {
    static const struct {
        const char *name;
        unsigned older, newer;
    } counters[] = {{"nvlink_crc_errors", FIELD_DL_CRC, FIELD_RECEIVE_ERRORS},
                    {"nvlink_replays", FIELD_DL_REPLAY, 0},
                    {"nvlink_recoveries", FIELD_DL_RECOVERY, FIELD_RECOVERY_EVENTS}};
    const Nvlinks links = nvml->watched_nvlinks;
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        const double count = sum_over_nvlinks(nvml, links, counters[i].older);
        put_whole_number(errors, counters[i].name,
                         isnan(count) && counters[i].newer
                             ? sum_over_nvlinks(nvml, links, counters[i].newer)
                             : count);
    }
    put_whole_number(errors, "nvlink_downs", __builtin_popcountll(nvlink_states(nvml, links).down));
}

static json_t *read_errors(void *card) {
    Nvml *nvml = card;
    json_t *errors = json_object();
    put_whole_number(errors, "ecc_corrected", ecc_errors(nvml, CORRECTED, SINCE_DRIVER_START));
    put_whole_number(errors, "ecc_uncorrected", ecc_errors(nvml, UNCORRECTED, SINCE_DRIVER_START));
    put_whole_number(errors, "pcie_replays", number(nvml, "nvmlDeviceGetPcieReplayCounter"));
    if (nvml->watched_nvlinks)
        put_nvlink_errors(nvml, errors);
    if (nvml->events)
        put_whole_number(errors, "xid_events", nvml->xid_count);
    if (nvml->xids[0])
        json_put(errors, "xids", json_string(nvml->xids));
    if (nvml->is_lost)
        json_put(errors, "gpu_lost", json_true());
    return errors;
}

const SensorProvider nvml_provider = {
    .count_gpus = count_gpus,
    .open = open_card,
    .close = close_card,
    .describe = describe,
    .read = read_sensor,
    .read_errors = read_errors,
    .current_link = current_link,
    .begin_case = begin_case,
    .poll_events = poll_events,
};
