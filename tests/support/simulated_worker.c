// A worker with imaginary cards, for testing the analysis against a known truth. It is never
// installed, and obeys a CUDA_VISIBLE_DEVICES of single digits. GPUVET_SIMULATION is a JSON object:
//
//   devices   how many on the host (1)        first   the number of the first of them (0)
//   noise     of each result, as a share (0)  seed    (0)
//   delay     seconds that a case takes (0)
//   limits    a list of shared links: `devices`, the `rate` in GB/s that they get together, and
//             what a busy `network` takes of that
//   plants    a list of changes, each for what matches its `host`, `device`, `backend`, `benchmark`
//             and `work` (a part of the workload key):
//     speed (a factor), far_speed, model, driver, serial (another card in the slot), absent,
//     width (of its link under load), cores (that it takes for full speed), host_bound,
//     throttled_by, keeps (its share of the burst speed), fault: wrong, crash, hang or vanish;
//     and unless_file, with which the plant is gone once that exists
//
// A card knows who else is running only by their files in ./load, so a limit shows only if the
// harness really runs them at once.
#include "base/clock.h"
#include "base/identity.h"
#include "base/random.h"
#include "base/text.h"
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

static double number_at(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : fallback;
}

static bool matches(const json_t *plant, const char *key, const char *text) {
    return !json_object_get(plant, key) || g_str_equal(json_text_at(plant, key), text);
}

// All the plants for that card and task, as one object.
static json_t *planted(const json_t *simulation, int number, const Task *task) {
    g_autofree char *work = task ? workload_key(task->benchmark, task->params) : g_strdup("");
    json_t *all = json_object(), *plants = json_object_get(simulation, "plants");
    for (size_t i = 0; i < json_array_size(plants); i++) {
        json_t *plant = json_array_get(plants, i);
        if (matches(plant, "host", host_name()) &&
            matches(plant, "benchmark", task ? task->benchmark->name : "") &&
            matches(plant, "backend", task ? backend_names[task->backend] : "") &&
            strstr(work, json_text_at(plant, "work")) &&
            number_at(plant, "device", number) == number &&
            access(json_text_at(plant, "unless_file"), F_OK) != 0)
            json_object_update(all, plant);
    }
    return all;
}

static DeviceInfo describe(int number, const json_t *plant) {
    DeviceInfo device = {.name = "Simulated GPU",
                         .kind = "gpu",
                         .driver = "1.0",
                         .is_nvidia = true,
                         .has_fp64 = true,
                         .numa_node = -1,
                         .compute_units = 100,
                         .link_generation = 4,
                         .link_width = 16,
                         .memory_bytes = UINT64_C(1) << 36,
                         .cache_bytes = 1 << 20,
                         .peak_fp32 = 20000,
                         .peak_fp64 = 10000,
                         .peak_memory = 2000};
    g_autofree char *host = host_id();
    FORMAT_TEXT(device.id, "GPU-%08x-0000-0000-%04x-%012x", g_str_hash(host),
                (unsigned)number_at(plant, "serial", 0), number);
    FORMAT_TEXT(device.pci_address, "%04x:%02x:00.0", number / CARDS_ON_A_BUS,
                number % CARDS_ON_A_BUS);
    if (json_object_get(plant, "model"))
        SET_TEXT(device.name, json_text_at(plant, "model"));
    if (json_object_get(plant, "driver"))
        SET_TEXT(device.driver, json_text_at(plant, "driver"));
    return device;
}

static json_t *discover(const json_t *simulation) {
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    SET_TEXT(inventory.fft_library,
             g_str_has_suffix(program_invocation_name, "opencl") ? "vkfft" : "cufft");
    const int first = (int)number_at(simulation, "first", 0);
    for (int number = first; number < first + (int)number_at(simulation, "devices", 1); number++) {
        g_autoptr(json_t) plant = planted(simulation, number, NULL);
        const DeviceInfo device = describe(number, plant);
        const char *visible = getenv("CUDA_VISIBLE_DEVICES");
        if (!json_object_get(plant, "absent") && (!visible || strchr(visible, '0' + number)))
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

// GB/s each way.
static double link_rate(const json_t *simulation, const json_t *plant, const Task *task,
                        int number) {
    g_autoptr(json_t) params = params_to_json(task->benchmark->params, task->params);
    double rate = 24 * number_at(plant, "width", 16) / 16;
    rate *= g_str_equal(json_text_at(params, "memory"), "pageable") ? 0.4 : 1;
    rate *=
        task->conditions[CONDITION_NUMA].whole == NUMA_FAR ? number_at(plant, "far_speed", 1) : 1;
    const json_t *limits = json_object_get(simulation, "limits");
    for (size_t i = 0; i < json_array_size(limits); i++) {
        const json_t *limit = json_array_get(limits, i),
                     *devices = json_object_get(limit, "devices");
        int users = 0, is_own = 0;
        for (size_t d = 0; d < json_array_size(devices); d++) {
            const int other = (int)json_integer_value(json_array_get(devices, d));
            is_own |= other == number;
            users += other == number || is_running(other);
        }
        const bool is_busy = task->conditions[CONDITION_NETWORK].whole == NETWORK_BUSY;
        if (is_own)
            rate = fmin(rate,
                        (number_at(limit, "rate", 0) - is_busy * number_at(limit, "network", 0)) /
                            users);
    }
    return rate;
}

static double true_seconds(const json_t *simulation, const json_t *plant, const Task *task,
                           int number) {
    const WorkModel work = task->benchmark->work(task->params, &task->device);
    const double link_bytes = task->peer.id[0] ? work.amount : work.link_bytes + work.message_bytes;
    const double cores = task->conditions[CONDITION_HOST_CORES].real;
    const double host = (cores ? cores : 64) * task->conditions[CONDITION_HOST_SHARE].real;
    return (10e-6 + fmax(fmax(work.flops / 8000e9, work.memory_bytes / 1600e9),
                         link_bytes / 1e9 / link_rate(simulation, plant, task, number))) *
           fmax(number_at(plant, "cores", 0) / host, 1) / number_at(plant, "speed", 1);
}

static void await_group(Channel *channel, const Task *task, bool is_last) {
    g_autoptr(json_t) waiting = waiting_message(is_last);
    g_autoptr(json_t) answer = NULL;
    if (task_waits(task) && channel_send(channel, waiting, NULL))
        channel_receive(channel, -1, &answer);
}

// Goes through the motions of a measurement, and gives the time of an operation.
static double hold_load(const json_t *simulation, const json_t *plant, const Task *task, int number,
                        Channel *channel, Outcome *outcome) {
    g_autofree char *file = load_file(number);
    const bool writes_load_file = task->together && json_object_get(simulation, "limits");
    if (writes_load_file && g_mkdir_with_parents("load", 0700) == 0)
        close(g_creat(file, 0600));
    outcome->load_start = clock_now();
    await_group(channel, task, false);
    outcome->sampling_start = clock_now();
    const double seconds = true_seconds(simulation, plant, task, number);
    g_usleep((gulong)(1e6 * number_at(simulation, "delay", 0)));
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
        outcome_add_metric(outcome, "burst_rate", 1, "");
        outcome_add_metric(outcome, "sustained_rate", number_at(plant, "keeps", 1), "");
    }
}

// How many cases the card has had. It outlasts the worker, so that every repeat draws its own
// noise.
static uint64_t count_case(int number) {
    g_autofree char *name = g_strdup_printf(".cases.%s.%d", host_name(), number);
    const int file = open(name, O_WRONLY | O_CREAT | O_APPEND, 0600);
    const off_t count = write(file, ".", 1) == 1 ? lseek(file, 0, SEEK_CUR) : 0;
    close(file);
    return (uint64_t)count - 1;
}

static json_t *measure(const json_t *simulation, const Task *task, Channel *channel) {
    const int number = (int)strtol(task->device.id + strlen(task->device.id) - 12, NULL, 16);
    g_autoptr(json_t) plant = planted(simulation, number, task);
    const char *fault = json_text_at(plant, "fault");
    g_autofree char *key = workload_key(task->benchmark, task->params);
    g_autofree char *conditions = conditions_changed_label(task->conditions);
    // Nothing of the real machine goes into the seed, so that a test draws the same everywhere.
    g_autofree char *card =
        g_strdup_printf("%s %d%s", getenv("GPUVET_HOST") ? host_name() : "", number, conditions);
    const uint64_t count = number_at(simulation, "noise", 0) > 0 ? count_case(number) : 0;
    Random random = {((uint64_t)g_str_hash(card) << 32 | g_str_hash(key)) + count};
    random.state = random_bits(&random) + (uint64_t)number_at(simulation, "seed", 0);

    Outcome outcome = {.stopped = "converged",
                       .sample_count = 10,
                       .link_generation = 4,
                       .link_width = (int)number_at(plant, "width", 16)};
    const double seconds = hold_load(simulation, plant, task, number, channel, &outcome);
    outcome.wall_seconds = seconds / (1 + number_at(simulation, "noise", 0) * gaussian(&random));
    for (size_t i = 0; i < outcome.sample_count; i++)
        outcome.samples[i] = outcome.wall_seconds * (1 + 0.001 * gaussian(&random));
    for (const char *const *name = (const char *const[]){"wall", "cpu", "setup", "build", NULL};
         *name; name++) {
        g_autofree char *metric = g_strconcat(*name, "_seconds", NULL);
        outcome_add_metric(&outcome, metric, outcome.wall_seconds, "s");
    }
    add_readings(plant, task, &outcome);
    if (g_str_equal(fault, "wrong"))
        outcome_fail(&outcome, STATUS_WRONG, "a planted wrong answer");
    if (g_str_equal(fault, "vanish"))
        outcome_fail(&outcome, STATUS_ERROR, "the device is no longer there");
    return outcome_to_message(&outcome);
}

int main(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const char *text = getenv("GPUVET_SIMULATION");
    g_autoptr(json_t) simulation = json_loads(text ? text : "{}", 0, NULL);
    Channel channel;
    channel_open(&channel, STDIN_FILENO, STDOUT_FILENO);
    while (simulation) {
        g_autoptr(json_t) message = NULL;
        if (channel_receive(&channel, -1, &message) != CHANNEL_MESSAGE)
            break;
        Task task;
        const bool is_task = task_from_message(message, &task, NULL);
        g_autoptr(json_t) started = message_new("started");
        if (is_task)
            channel_send(&channel, started, NULL);
        g_autoptr(json_t) answer =
            is_task ? measure(simulation, &task, &channel) : discover(simulation);
        channel_send(&channel, answer, NULL);
    }
    channel_close(&channel);
    return simulation ? EXIT_SUCCESS : EXIT_FAILURE;
}
