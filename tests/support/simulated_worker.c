// A worker with imaginary cards, for testing the analysis against a known truth. It is never
// installed, and obeys a CUDA_VISIBLE_DEVICES of single digits. GPUVET_SIMULATION is a JSON object:
//
//   devices   how many on the host (1)        first   the number of the first of them (0)
//   noise     of each result, as a share (0)  seed    (0)
//   delay     seconds that a case takes (0)
//   limits    a list of shared links: `devices`, the `rate` in GB/s that they get together, and
//             what a busy `network` takes of that
//   plants    a list of changes, each for what matches its `host`, `device`, `peer_host`,
//             `peer_device`, `backend`, `benchmark` and `work` (a part of the workload key). A
//             plant with `unless_file` is gone once that file exists.
//
// What a plant can change:
//
// - model: a model of the catalogue makes a sound card of that model; see `Card`.
// - driver, pci_address, absent, processes, flags and throttled_by.
// - exclusive: true for a card that only one worker at a time can open.
// - mig: true for a MIG instance in place of the card.
// - serial: a number, for another card in the slot.
// - uuid_host, uuid_device: the card has the UUID of that host's or that number's card.
// - speed: a factor. With `slow_repeats`, such as [1, 3], it applies only the first and the third
//   time that the card runs the case in this folder.
// - far_speed, host_bound, cores (that it takes for full speed), keeps (its share of a burst's
//   speed).
// - nccl_rate: GB/s at which it sends through NCCL, as over NVLink; by default its link's rate.
// - width, generation: those of its link under load.
// - fault: wrong, crash, hang or vanish; or stuck_bit, which only memtest finds.
// - free_share: of its memory, which memtest then tests (0.99).
// - sensors: true for a sound card's service record, temperature and error counters. To change
//   them: service (an object), celsius, memory_celsius, ecc_corrected, ecc_uncorrected,
//   pcie_replays and xids (a list).
//
// A card knows who else is running only by their files in ./load, so a limit shows only if the
// harness really runs them at once.
#include "api/pcie.h"
#include "base/clock.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/identity.h"
#include "base/random.h"
#include "base/text.h"
#include "memtest/error_log.h"
#include "store/gpu_models.h"
#include "store/gpu_names.h"
#include "wire/channel.h"
#include "wire/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { CARDS_ON_A_BUS = 256 };

extern const EmbeddedFile schema_catalogue[];

typedef struct {
    json_t *settings;    // GPUVET_SIMULATION
    json_t *catalogue;   // NULL until a plant names a model
    json_t *data_sheets; // by the names that have been looked up; null for an unknown name
    const char *machine; // what follows the name in the id of each host
} Simulation;

// What plants match on.
typedef struct {
    const char *host;
    int number;
    const Task *task; // NULL outside a case, as are the other members
    int peer_number;
    uint64_t time; // 1 the first time that the card runs the case
} Subject;

// A card with a data sheet reaches the shares below of the sheet's peaks. Any other card reaches
// 8,000 GFLOP/s, 1,600 GB/s in its memory and 24 GB/s over its link.
typedef struct {
    int number;
    const json_t *plant, *data_sheet;
} Card;

static const double memory_share = 0.9, arithmetic_share = 0.97, gemm_share = 0.68,
                    link_share = 0.8;
// A driver keeps some of the memory for itself.
static const double shown_memory_share = 0.985;

static double number_at(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : fallback;
}

static bool matches(const json_t *plant, const char *key, const char *text) {
    return !json_object_get(plant, key) || g_str_equal(json_text_at(plant, key), text);
}

static bool matches_number(const json_t *plant, const char *key, int number) {
    return number_at(plant, key, number) == number;
}

static bool has_number(const json_t *list, double number) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_number_value(json_array_get(list, i)) == number)
            return true;
    return false;
}

// All the plants for the subject, as one object.
static json_t *planted(const Simulation *simulation, Subject subject) {
    const Task *task = subject.task;
    g_autofree char *work = task ? workload_key(task->benchmark, task->params) : g_strdup("");
    json_t *all = json_object(), *plants = json_object_get(simulation->settings, "plants");
    for (size_t i = 0; i < json_array_size(plants); i++) {
        json_t *plant = json_array_get(plants, i);
        if (!(matches(plant, "host", subject.host) &&
              matches_number(plant, "device", subject.number) &&
              matches(plant, "peer_host", task ? task->partner_host : "") &&
              matches_number(plant, "peer_device", task ? subject.peer_number : -1) &&
              matches(plant, "benchmark", task ? task->benchmark->name : "") &&
              matches(plant, "backend", task ? backend_names[task->backend] : "") &&
              strstr(work, json_text_at(plant, "work")) &&
              access(json_text_at(plant, "unless_file"), F_OK) != 0))
            continue;
        g_autoptr(json_t) changes = json_copy(plant);
        const json_t *slow_repeats = json_object_get(plant, "slow_repeats");
        if (slow_repeats && !has_number(slow_repeats, (double)subject.time))
            json_object_del(changes, "speed");
        json_object_update(all, changes);
    }
    return all;
}

static const char *text_at(const json_t *object, const char *key, const char *fallback) {
    return json_object_get(object, key) ? json_text_at(object, key) : fallback;
}

static char *uuid_of(const Simulation *simulation, Subject slot, const json_t *plant) {
    g_autofree char *host =
        g_strconcat(text_at(plant, "uuid_host", slot.host), simulation->machine, NULL);
    return g_strdup_printf("%s-%08x-0000-0000-%04x-%012x",
                           json_is_true(json_object_get(plant, "mig")) ? "MIG" : "GPU",
                           g_str_hash(host), (unsigned)number_at(plant, "serial", 0),
                           (unsigned)number_at(plant, "uuid_device", slot.number));
}

static int first_number(const Simulation *simulation) {
    return (int)number_at(simulation->settings, "first", 0);
}

static int end_number(const Simulation *simulation) {
    return first_number(simulation) + (int)number_at(simulation->settings, "devices", 1);
}

static bool holds(const Simulation *simulation, Subject slot, const char *id) {
    g_autoptr(json_t) plant = planted(simulation, slot);
    g_autofree char *uuid = uuid_of(simulation, slot, plant);
    return g_str_equal(uuid, id) && !json_object_get(plant, "absent");
}

// Returns the number of the host's slot that holds the card. A UUID ends in that number, unless the
// card was moved.
static int slot_of(const Simulation *simulation, const char *host, const char *id) {
    const int usual = (int)strtol(id + strlen(id) - 12, NULL, 16);
    if (usual >= first_number(simulation) && usual < end_number(simulation) &&
        holds(simulation, (Subject){host, usual}, id))
        return usual;
    for (int number = first_number(simulation); number < end_number(simulation); number++)
        if (holds(simulation, (Subject){host, number}, id))
            return number;
    return usual;
}

// Returns NULL unless the plant names a model of the catalogue.
static const json_t *find_data_sheet(Simulation *simulation, const json_t *plant) {
    const char *model = json_text_at(plant, "model");
    if (model[0] && !json_object_get(simulation->data_sheets, model)) {
        if (!simulation->catalogue)
            simulation->catalogue =
                gpu_models_parse("catalogue.csv", schema_catalogue[0].text, NULL);
        json_t *found = gpu_model_find(simulation->catalogue, model, NULL);
        json_object_set(simulation->data_sheets, model, found ? found : json_null());
    }
    const json_t *data_sheet = json_object_get(simulation->data_sheets, model);
    return json_is_object(data_sheet) ? data_sheet : NULL;
}

static void add_service_record(const Card *card, DeviceInfo *device) {
    g_autofree char *serial =
        g_strdup_printf("%013" G_GUINT64_FORMAT, (guint64)text_digest(device->id) % 10000000000000);
    g_autoptr(json_t) record =
        json_is_true(json_object_get(card->plant, "sensors"))
            ? json_pack("{ss ss si ss ss si si si ss}", "serial", serial, "vbios", "96.00.00.00.01",
                        "power_limit_watts", (int)number_at(card->data_sheet, "watts", 300),
                        "ecc_mode", "on", "mig_mode", "off", "lifetime_ecc_corrected", 0,
                        "lifetime_ecc_uncorrected", 0, "remapped_rows", 0, "remapping", "ok")
            : json_object();
    json_object_update(record, json_object_get(card->plant, "service"));
    g_autofree char *line = json_to_line(record);
    SET_TEXT(device->service_record, json_object_size(record) ? line : "");
}

static DeviceInfo describe(const Card *card, const char *id) {
    const json_t *sheet = card->data_sheet;
    const double gibibytes = number_at(sheet, "memory_gib", 64) * (sheet ? shown_memory_share : 1);
    DeviceInfo device = {.kind = "gpu",
                         .is_nvidia = true,
                         .has_fp64 = number_at(sheet, "fp64_gflops", 1) > 0,
                         .is_exclusive = json_is_true(json_object_get(card->plant, "exclusive")),
                         .numa_node = -1,
                         .processes = (int)number_at(card->plant, "processes", 0),
                         .compute_units = (int)number_at(sheet, "multiprocessors", 100),
                         .link_generation = (int)number_at(sheet, "pcie_generation", 4),
                         .link_width = (int)number_at(sheet, "pcie_width", 16),
                         .memory_bytes = (uint64_t)(gibibytes * 1024) << 20,
                         .cache_bytes = (uint64_t)(number_at(sheet, "l2_mib", 1) * 0x1p20),
                         .peak_fp32 = number_at(sheet, "fp32_gflops", 20000),
                         .peak_fp64 = number_at(sheet, "fp64_gflops", 10000),
                         .peak_memory = number_at(sheet, "memory_gbs", 2000)};
    g_autofree char *address = g_strdup_printf("%04x:%02x:00.0", card->number / CARDS_ON_A_BUS,
                                               card->number % CARDS_ON_A_BUS);
    SET_TEXT(device.id, id);
    SET_TEXT(device.pci_address, text_at(card->plant, "pci_address", address));
    SET_TEXT(device.name, text_at(card->plant, "model", "Simulated GPU"));
    SET_TEXT(device.driver, text_at(card->plant, "driver", "1.0"));
    add_service_record(card, &device);
    return device;
}

static json_t *discover(Simulation *simulation) {
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    SET_TEXT(inventory.fft_library,
             g_str_has_suffix(program_invocation_name, "opencl") ? "vkfft" : "cufft");
    inventory.has_nccl = !g_str_has_suffix(program_invocation_name, "opencl");
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    for (int number = first_number(simulation); number < end_number(simulation); number++) {
        const Subject slot = {host_name(), number};
        g_autoptr(json_t) plant = planted(simulation, slot);
        if (json_object_get(plant, "absent") || (visible && !strchr(visible, '0' + number)))
            continue;
        g_autofree char *id = uuid_of(simulation, slot, plant);
        const DeviceInfo device =
            describe(&(Card){number, plant, find_data_sheet(simulation, plant)}, id);
        g_array_append_val(inventory.devices, device);
    }
    return inventory_to_message(&inventory);
}

static double gaussian(Random *random) {
    const double radius = sqrt(-2 * log((1 - random_signed(random)) / 2));
    return radius * cos(G_PI * random_signed(random));
}

static char *load_file(int number) {
    return g_strdup_printf("load/%s.%d", host_name(), number);
}

static bool is_running(int number) {
    g_autofree char *path = load_file(number);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static PcieLink loaded_link(const Card *card, const DeviceInfo *device) {
    return (PcieLink){(int)number_at(card->plant, "generation", device->link_generation),
                      (int)number_at(card->plant, "width", device->link_width)};
}

// GB/s each way.
static double link_rate(const json_t *settings, const Card *card, const Task *task) {
    g_autoptr(json_t) params = params_to_json(task->benchmark->params, task->params);
    const double loaded = pcie_gbs(loaded_link(card, &task->device));
    double rate =
        card->data_sheet ? link_share * loaded : 24 * (loaded / device_peak_link(&task->device));
    rate *= g_str_equal(json_text_at(params, "memory"), "pageable") ? 0.4 : 1;
    rate *= task->conditions[CONDITION_NUMA].whole == NUMA_FAR
                ? number_at(card->plant, "far_speed", 1)
                : 1;
    const json_t *limits = json_object_get(settings, "limits");
    for (size_t i = 0; i < json_array_size(limits); i++) {
        const json_t *limit = json_array_get(limits, i),
                     *devices = json_object_get(limit, "devices");
        int users = 0, is_own = 0;
        for (size_t d = 0; d < json_array_size(devices); d++) {
            const int other = (int)json_integer_value(json_array_get(devices, d));
            is_own |= other == card->number;
            users += other == card->number || is_running(other);
        }
        const bool is_busy = task->conditions[CONDITION_NETWORK].whole == NETWORK_BUSY;
        if (is_own)
            rate = fmin(rate,
                        (number_at(limit, "rate", 0) - is_busy * number_at(limit, "network", 0)) /
                            users);
    }
    return rate;
}

// GFLOP/s.
static double arithmetic_rate(const Card *card, const Task *task, const WorkModel *work) {
    static const char *const matrix_peaks[] = {[MATRIX_NONE] = "",
                                               [MATRIX_FP64] = "matrix_fp64_gflops",
                                               [MATRIX_TF32] = "matrix_tf32_gflops",
                                               [MATRIX_FP16] = "matrix_fp16_gflops",
                                               [MATRIX_FP8] = "matrix_fp8_gflops",
                                               [MATRIX_INT8] = "matrix_int8_gops"};
    if (!card->data_sheet)
        return 8000;
    const double peak = work->precision == FP64 ? task->device.peak_fp64 : task->device.peak_fp32;
    return g_str_equal(task->benchmark->name, "gemm")
               ? gemm_share *
                     fmax(peak, number_at(card->data_sheet, matrix_peaks[work->matrix_units], 0))
               : arithmetic_share * peak;
}

// The time that a member spends sending. Through MPI, the data also crosses the link twice.
static double collective_seconds(const json_t *settings, const Card *card, const Task *task,
                                 const WorkModel *work) {
    const Collective *collective = &work->collective;
    if (!work->has_group_rate)
        return 0;
    const double link = link_rate(settings, card, task);
    const double rate =
        collective->uses_nccl ? number_at(card->plant, "nccl_rate", link) : link / 3;
    return collective_bus_bytes(collective) / 1e9 / rate;
}

static double true_seconds(const json_t *settings, const Card *card, const Task *task) {
    const double launch_seconds = 10e-6;
    WorkModel work = task_work(task);
    if (work.has_serial_stages) { // a distributed FFT, which passes over its arrays about twice
        work.flops = work.amount / MAX(task->members, 1);
        work.memory_bytes = 2 * work.device_space;
    }
    const double link_bytes = task->peer.id[0] ? work.amount : work.link_bytes + work.message_bytes;
    const double cores = task->conditions[CONDITION_HOST_CORES].real;
    const double host = (cores ? cores : 64) * task->conditions[CONDITION_HOST_SHARE].real;
    const double memory_rate = card->data_sheet ? memory_share * task->device.peak_memory : 1600;
    const double busy = fmax(fmax(work.flops / (arithmetic_rate(card, task, &work) * 1e9),
                                  work.memory_bytes / (memory_rate * 1e9)),
                             link_bytes / 1e9 / link_rate(settings, card, task)) +
                        collective_seconds(settings, card, task, &work);
    // A card with a data sheet hides a launch behind long work, and so reaches its shares exactly.
    return (card->data_sheet ? fmax(launch_seconds, busy) : launch_seconds + busy) *
           fmax(number_at(card->plant, "cores", 0) / host, 1) / number_at(card->plant, "speed", 1);
}

static void await_group(Channel *channel, const Task *task, bool is_last) {
    g_autoptr(json_t) waiting = waiting_message(is_last);
    g_autoptr(json_t) answer = NULL;
    if (task_waits(task) && channel_send(channel, waiting, NULL))
        channel_receive(channel, -1, &answer);
}

// Sends 20 readings, spread over the `duration`, in which the card warms up to its temperature.
static void send_readings(const json_t *plant, const Task *task, Channel *channel) {
    enum { READINGS = 20 };
    if (!task->telemetry || !json_is_true(json_object_get(plant, "sensors")) ||
        task_duration(task) == 0)
        return;
    g_auto(SensorLog) log = {0};
    for (int i = 0; i < READINGS; i++) {
        const double cooler = 20 * pow(1 - i / (READINGS - 1.0), 3);
        sensor_log_add(&log, &(Reading){i, task_duration(task) * (i + 1) / READINGS, 1800,
                                        number_at(plant, "celsius", 60) - cooler, 300,
                                        number_at(plant, "memory_celsius", 70) - cooler, 2600,
                                        json_text_at(plant, "throttled_by")});
    }
    g_autoptr(json_t) message = sensors_message(&log);
    channel_send(channel, message, NULL);
}

// Goes through the motions of a measurement, and gives the time of an operation.
static double hold_load(const json_t *settings, const Card *card, const Task *task,
                        Channel *channel, Outcome *outcome) {
    const json_t *plant = card->plant;
    g_autofree char *file = load_file(card->number);
    const bool writes_load_file = task->together && json_object_get(settings, "limits");
    if (writes_load_file && g_mkdir_with_parents("load", 0700) == 0)
        close(g_creat(file, 0600));
    outcome->load_start = clock_now();
    await_group(channel, task, false);
    outcome->sampling_start = clock_now();
    const double seconds = true_seconds(settings, card, task);
    send_readings(plant, task, channel);
    g_usleep((gulong)(1e6 * number_at(settings, "delay", 0)));
    if (g_str_equal(json_text_at(plant, "fault"), "crash"))
        abort();
    while (g_str_equal(json_text_at(plant, "fault"), "hang"))
        pause();
    outcome->sampling_end = clock_now();
    await_group(channel, task, true);
    outcome->load_end = clock_now();
    if (writes_load_file)
        g_remove(file);
    return seconds;
}

static void add_readings(const json_t *plant, const Task *task, Outcome *outcome) {
    outcome_add_metric(outcome, "cpu_work_seconds",
                       json_object_get(plant, "host_bound") ? outcome->wall_seconds : 3e-6, "s");
    outcome_add_metric(outcome, "process", getpid(), "");
    outcome_add_fact(outcome, "cpus", task->placement.cpus);
    outcome_add_fact(outcome, "throttled_by", json_text_at(plant, "throttled_by"));
    if (json_object_get(plant, "throttled_by"))
        outcome_add_flag(outcome, "throttled");
    if (task_duration(task) > 0) {
        const double rate =
            task_work(task).amount / task->benchmark->unit_size / outcome->wall_seconds;
        outcome_add_metric(outcome, "burst_rate", rate, "");
        outcome_add_metric(outcome, "sustained_rate", rate * number_at(plant, "keeps", 1), "");
    }
}

// Returns a list of words or numbers, or a text, as a text with spaces between the words.
static char *words_at(const json_t *plant, const char *key) {
    const json_t *list = json_object_get(plant, key);
    GString *words = g_string_new(json_text_at(plant, key));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *word = json_array_get(list, i);
        g_autofree char *text =
            json_is_string(word) ? g_strdup(json_string_value(word)) : json_to_line(word);
        g_string_append_printf(words, "%s%s", i ? " " : "", text);
    }
    return g_string_free(words, false);
}

// As a real worker does, this adds them to a failed case too.
static void add_sensors(const json_t *plant, Outcome *outcome) {
    // A metric that is not a number is left out.
    const double zero = json_is_true(json_object_get(plant, "sensors")) ? 0 : (double)NAN;
    outcome_add_metric(outcome, "temperature_celsius", number_at(plant, "celsius", zero + 60), "C");
    outcome_add_metric(outcome, "memory_celsius", number_at(plant, "memory_celsius", zero + 70),
                       "C");
    outcome_add_metric(outcome, "throttled_share",
                       zero + (json_object_get(plant, "throttled_by") != NULL), "share");
    static const char *const counters[] = {"ecc_corrected", "ecc_uncorrected", "pcie_replays"};
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        outcome_add_metric(outcome, counters[i], number_at(plant, counters[i], zero), "count");
    g_autofree char *xids = words_at(plant, "xids");
    g_auto(GStrv) each_xid = g_strsplit(xids, " ", -1);
    outcome_add_metric(outcome, "xid_events", xids[0] ? g_strv_length(each_xid) : zero, "count");
    outcome_add_fact(outcome, "xids", xids);
}

static void add_memory_test(const json_t *plant, const Task *task, Outcome *outcome) {
    const WorkModel work = task_work(task);
    const double free_bytes =
        number_at(plant, "free_share", 0.99) * (double)task->device.memory_bytes;
    g_autoptr(json_t) params = params_to_json(task->benchmark->params, task->params);
    const double bytes = work.takes_free_memory
                             ? free_bytes * g_ascii_strtod(json_text_at(params, "size"), NULL) / 100
                             : work.device_space;
    g_autofree ErrorLog *log = g_new0(ErrorLog, 1);
    if (g_str_equal(json_text_at(plant, "fault"), "stuck_bit")) {
        log->counters[MEMTEST_ERRORS_LOW] = log->counters[MEMTEST_LOGGED] = 2;
        log->counters[MEMTEST_BITS_LOW] = 0x10;
        log->entries[0] = log->entries[1] = (WrongRead){0x1f400, 0, 0x10};
    }
    if (work.takes_free_memory)
        outcome_add_evidence_metric(outcome, "free_bytes", free_bytes, "B");
    g_autoptr(GError) error = NULL;
    if (!error_log_report(log, (uint64_t)bytes, outcome, &error))
        outcome_fail_with(outcome, error);
}

// Returns how often the card was counted under this name before. The count outlasts the worker.
static uint64_t count_in_file(const char *counter, int number) {
    g_autofree char *name = g_strdup_printf(".%s.%s.%d", counter, host_name(), number);
    const int file = open(name, O_WRONLY | O_CREAT | O_APPEND, 0600);
    const off_t count = write(file, ".", 1) == 1 ? lseek(file, 0, SEEK_CUR) : 0;
    close(file);
    return (uint64_t)count - 1;
}

static json_t *planted_for_case(const Simulation *simulation, int number, const Task *task) {
    Subject subject = {host_name(), number, task,
                       task->partner[0] ? slot_of(simulation, task->partner_host, task->partner)
                                        : -1};
    g_autoptr(json_t) plant = planted(simulation, subject);
    if (!json_object_get(plant, "slow_repeats"))
        return g_steal_pointer(&plant);
    g_autofree char *params = params_label(task->benchmark->params, task->params);
    g_autofree char *conditions = conditions_changed_label(task->conditions);
    g_autofree char *whole_case =
        g_strjoin(" ", task->benchmark->name, params, conditions, backend_names[task->backend],
                  task->device.id, task->partner, NULL);
    g_autofree char *counter = g_strdup_printf("case%" G_GINT64_FORMAT, text_digest(whole_case));
    subject.time = count_in_file(counter, number) + 1;
    return planted(simulation, subject);
}

// A worker keeps the lock until it ends, as it would keep a context.
static bool can_open(const DeviceInfo *device) {
    g_autofree char *path = g_strconcat(device->id, ".context", NULL);
    return !device->is_exclusive || lockf(open(path, O_CREAT | O_WRONLY, 0600), F_TLOCK, 0) == 0;
}

static json_t *measure(Simulation *simulation, const Task *task, Channel *channel) {
    const json_t *settings = simulation->settings;
    const int number = slot_of(simulation, host_name(), task->device.id);
    g_autoptr(json_t) plant = planted_for_case(simulation, number, task);
    const Card card = {number, plant, find_data_sheet(simulation, plant)};
    const char *fault = json_text_at(plant, "fault");
    g_autofree char *key = workload_key(task->benchmark, task->params);
    g_autofree char *conditions = conditions_changed_label(task->conditions);
    // Nothing of the real machine goes into the seed, so that a test draws the same everywhere.
    g_autofree char *place =
        g_strdup_printf("%s %d%s", getenv("GPUVET_HOST") ? host_name() : "", number, conditions);
    // Every repeat draws its own noise.
    const double noise = number_at(settings, "noise", 0);
    const uint64_t count = noise > 0 ? count_in_file("cases", number) : 0;
    Random random = {((uint64_t)g_str_hash(place) << 32 | g_str_hash(key)) + count};
    random.state = random_bits(&random) + (uint64_t)number_at(settings, "seed", 0);

    const PcieLink link = loaded_link(&card, &task->device);
    Outcome outcome = {.stopped = "converged",
                       .sample_count = 10,
                       .link_generation = link.generation,
                       .link_width = link.width};
    if (!can_open(&task->device) || !can_open(&task->peer)) {
        outcome_fail(&outcome, ERROR_SETUP, "the device is busy or unavailable");
        return outcome_to_message(&outcome);
    }
    const double seconds = hold_load(settings, &card, task, channel, &outcome);
    outcome.wall_seconds = seconds / (1 + noise * gaussian(&random));
    for (size_t i = 0; i < outcome.sample_count; i++)
        outcome.samples[i] = outcome.wall_seconds * (1 + 0.001 * gaussian(&random));
    for (const char *const *name = (const char *const[]){"wall", "cpu", "setup", "build", NULL};
         *name; name++) {
        g_autofree char *metric = g_strconcat(*name, "_seconds", NULL);
        outcome_add_metric(&outcome, metric, outcome.wall_seconds, "s");
    }
    const WorkModel work = task_work(task);
    if (work.has_serial_stages) {
        const double share = fmin(collective_seconds(settings, &card, task, &work) / seconds, 1);
        outcome_add_metric(&outcome, "compute_share", 1 - share, "share");
        outcome_add_metric(&outcome, "exchange_share", share, "share");
    }
    add_readings(plant, task, &outcome);
    if (g_str_equal(task->benchmark->name, "memtest"))
        add_memory_test(plant, task, &outcome);
    if (g_str_equal(fault, "wrong"))
        outcome_fail(&outcome, ERROR_WRONG, "a planted wrong answer");
    if (g_str_equal(fault, "vanish"))
        outcome_fail(&outcome, ERROR_FAILED, "the device is no longer there");
    if (task->telemetry)
        add_sensors(plant, &outcome);
    g_autofree char *flags = words_at(plant, "flags");
    if (flags[0])
        outcome_add_flag(&outcome, flags);
    return outcome_to_message(&outcome);
}

int main(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const char *text = getenv("GPUVET_SIMULATION");
    g_autoptr(json_t) settings = json_loads(text ? text : "{}", 0, NULL);
    g_autoptr(json_t) data_sheets = json_object();
    g_autofree char *host = host_id();
    Simulation simulation = {settings, NULL, data_sheets, host + strlen(host_name())};
    Channel channel;
    channel_open(&channel, STDIN_FILENO, STDOUT_FILENO);
    while (settings) {
        g_autoptr(json_t) message = NULL;
        if (channel_receive(&channel, -1, &message) != CHANNEL_MESSAGE)
            break;
        Task task;
        const bool is_task = task_from_message(message, &task, NULL);
        g_autoptr(json_t) started = message_new("started");
        if (is_task)
            channel_send(&channel, started, NULL);
        g_autoptr(json_t) answer =
            is_task ? measure(&simulation, &task, &channel) : discover(&simulation);
        channel_send(&channel, answer, NULL);
    }
    channel_close(&channel);
    json_decref(simulation.catalogue);
    return settings ? EXIT_SUCCESS : EXIT_FAILURE;
}
