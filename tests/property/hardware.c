#include "hardware.h"

#include "api/pcie.h"
#include "base/statistics.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const Model models[MODEL_COUNT] = {{"H100 SXM", "NVIDIA H100 80GB HBM3", 66900, 33500, 66900,
                                    494700, 989400, 3352, 79.1, 80, 50, 132, 1980, 700, 5, 18},
                                   {"H200 SXM", "NVIDIA H200", 66910, 33450, 66900, 494700, 989400,
                                    4800, 139.8, 141, 60, 132, 1980, 700, 5, 18},
                                   {"A100 SXM4 80GB", "NVIDIA A100-SXM4-80GB", 19500, 9700, 19500,
                                    156000, 312000, 2039, 79.2, 80, 40, 108, 1410, 400, 4, 12},
                                   {"L40S", "NVIDIA L40S", 91600, 1431, 1431, 183000, 362000, 864,
                                    44.42, 48, 96, 142, 2520, 350, 4, 0}};

const Field card_fields[] = {FIELD(Card, is_absent),
                             FIELD(Card, is_off_bus),
                             FIELD(Card, is_hidden),
                             FIELD(Card, only),
                             FIELD(Card, speed),
                             FIELD(Card, good_repeat),
                             FIELD(Card, failure),
                             FIELD(Card, link_width),
                             FIELD(Card, slow_peers),
                             FIELD(Card, peer_speed),
                             FIELD(Card, ecc_uncorrected),
                             FIELD(Card, pcie_replays),
                             FIELD(Card, xid),
                             FIELD(Card, throttled_by),
                             FIELD(Card, throttled_share),
                             FIELD(Card, keeps),
                             {0}};

Card sound_card(int serial) {
    return (Card){
        .serial = serial, .speed = 1, .link_width = FULL_WIDTH, .peer_speed = 1, .keeps = 1};
}

Server sound_server(const char *name, const Model *model, int card_count, int first_serial) {
    Server server = {
        .chassis = first_serial, .model = model, .has_tree = true, .card_count = card_count};
    SET_TEXT(server.name, name);
    for (int slot = 0; slot < card_count; slot++)
        server.cards[slot] = sound_card(first_serial + slot);
    return server;
}

DeviceId card_id(int serial) {
    DeviceId id;
    Random mixer = {(uint64_t)serial};
    FORMAT_TEXT(id.text, "GPU-%08x-0000-0000-0000-%012d", (unsigned)random_bits(&mixer), serial);
    return id;
}

static unsigned bus_of(int slot) {
    return 0x11 + 0x10 * (unsigned)slot;
}

DeviceInfo describe_card(const Server *server, int slot) {
    const Model *model = server->model;
    DeviceInfo device = {.kind = "gpu",
                         .vendor = "NVIDIA",
                         .driver = "570.86.15",
                         .is_nvidia = true,
                         .has_fp64 = true,
                         .numa_node = -1,
                         .compute_units = model->multiprocessors,
                         .link_generation = model->link_generation,
                         .link_width = FULL_WIDTH,
                         .memory_bytes = (uint64_t)(model->usable_gib * 0x1p30),
                         .cache_bytes = (uint64_t)model->cache_mib << 20,
                         .clock_mhz = model->clock_mhz,
                         .peak_fp32 = model->fp32,
                         .peak_fp64 = model->fp64,
                         .peak_memory = model->memory_gbs};
    SET_TEXT(device.id, card_id(server->cards[slot].serial).text);
    SET_TEXT(device.name, model->device_name);
    FORMAT_TEXT(device.pci_address, "0000:%02x:00.0", bus_of(slot));
    FORMAT_TEXT(device.service_record,
                "{\"serial\":\"165%010d\",\"vbios\":\"96.00.74.00.01\",\"power_limit_watts\":%d,"
                "\"ecc_mode\":\"on\",\"mig_mode\":\"off\",\"lifetime_ecc_corrected\":0,"
                "\"lifetime_ecc_uncorrected\":0,\"active_nvlinks\":%d,\"remapped_rows\":0,"
                "\"remapping\":\"ok\"}",
                server->cards[slot].serial, model->watts, model->nvlinks);
    return device;
}

static double link_peak(const Model *model, int width) {
    return pcie_gbs((PcieLink){model->link_generation, width});
}

// One socket, with a root port for each slot.
Topology *describe_tree(const Server *server) {
    Topology *tree = topology_new();
    const TopologyNode socket = {TOPOLOGY_SOCKET, .parent = -1, .cores = 64};
    g_array_append_val(tree->nodes, socket);
    for (int slot = 0; server->has_tree && slot < server->card_count; slot++) {
        if (server->cards[slot].is_off_bus)
            continue;
        const double link = link_peak(server->model, server->cards[slot].link_width);
        TopologyNode port = {TOPOLOGY_ROOT_PORT, .link_gbs = link};
        TopologyNode gpu = {TOPOLOGY_GPU, (int)tree->nodes->len, .model = 0x10de2330,
                            .link_gbs = link};
        FORMAT_TEXT(port.pci_address, "0000:%02x:01.0", bus_of(slot) - 1);
        FORMAT_TEXT(gpu.pci_address, "0000:%02x:00.0", bus_of(slot));
        g_array_append_val(tree->nodes, port);
        g_array_append_val(tree->nodes, gpu);
    }
    return tree;
}

double sound_peer_rate(const Model *model) {
    enum { NVLINK_GBS = 25 };
    return SOUND_LINK *
           (model->nvlinks ? model->nvlinks * NVLINK_GBS : link_peak(model, FULL_WIDTH));
}

static int slot_of(const Server *server, const DeviceInfo *device) {
    const unsigned bus =
        (unsigned)g_ascii_strtoull(device->pci_address + strlen("0000:"), NULL, 16);
    int slot = 0;
    while (slot < server->card_count - 1 && bus_of(slot) != bus)
        slot++;
    return slot;
}

static double peer_rate(const Server *server, const Card *card, int peer_slot) {
    const int width = MIN(card->link_width, server->cards[peer_slot].link_width);
    return sound_peer_rate(server->model) *
           (server->model->nvlinks ? 1 : (double)width / FULL_WIDTH) *
           (card->slow_peers >> peer_slot & 1 ? card->peer_speed : 1);
}

static double arithmetic_rate(const Model *model, const TaskPlan *plan) {
    const double peaks[MATRIX_KINDS] = {[MATRIX_NONE] = plan->work.precision == FP64 ? model->fp64
                                                                                     : model->fp32,
                                        [MATRIX_FP64] = model->matrix_fp64,
                                        [MATRIX_TF32] = model->matrix_tf32,
                                        [MATRIX_FP16] = model->matrix_fp16};
    return peaks[plan->work.matrix_units] *
           (g_str_equal(plan->task.benchmark->name, "gemm") ? SOUND_GEMM : SOUND_ARITHMETIC);
}

// The time of one operation, before the card's `speed` and the noise.
static double operation_seconds(const Server *server, const Card *card, const TaskPlan *plan) {
    const WorkModel *work = &plan->work;
    const Model *model = server->model;
    if (plan->task.peer.id[0])
        return work->amount / 1e9 / peer_rate(server, card, slot_of(server, &plan->task.peer));
    if (work->collective.members)
        return collective_bus_bytes(&work->collective) / 1e9 /
               (work->collective.uses_nccl ? sound_peer_rate(model)
                                           : SOUND_LINK * link_peak(model, card->link_width) / 3);
    const double on_card = fmax(work->flops / arithmetic_rate(model, plan),
                                work->memory_bytes / (SOUND_MEMORY * model->memory_gbs));
    const double on_link = (work->link_bytes + work->message_bytes) /
                           (SOUND_LINK * link_peak(model, card->link_width));
    return fmax(fmax(on_card, on_link) / 1e9, 3e-6);
}

static double gaussian(Random *random) {
    const double radius = sqrt(-2 * log((1 - random_signed(random)) / 2));
    return radius * cos(G_PI * random_signed(random));
}

static void add_samples(const TaskPlan *plan, double seconds, Random *random, Outcome *outcome) {
    SET_TEXT(outcome->stopped, task_duration(&plan->task) > 0 ? "duration" : "converged");
    outcome->sample_count = (size_t)MAX(plan->task.measure.min_samples, FEWEST_SAMPLES);
    for (size_t i = 0; i < outcome->sample_count; i++)
        outcome->samples[i] = seconds * (1 + 0.002 * random_signed(random));
    outcome->wall_seconds = seconds;
    outcome_add_metric(outcome, "wall_seconds", seconds, "s");
    outcome_add_metric(outcome, "cpu_work_seconds", 3e-6, "s");
}

static void add_sustained_rate(const Card *card, const TaskPlan *plan, Outcome *outcome) {
    const Benchmark *benchmark = plan->task.benchmark;
    const double rate = plan->work.amount / benchmark->unit_size / outcome->wall_seconds;
    outcome_add_metric(outcome, "burst_rate", rate / card->keeps, benchmark->unit);
    outcome_add_metric(outcome, "sustained_rate", rate, benchmark->unit);
    outcome_add_metric(outcome, "checks", task_duration(&plan->task), "count");
}

static void add_sensors(const Model *model, const Card *card, bool is_long, Outcome *outcome) {
    const bool is_throttled = is_long && card->throttled_by[0];
    const bool is_hot = is_throttled && strstr(card->throttled_by, "heat");
    outcome_add_metric(outcome, "sm_clock_mhz", model->clock_mhz * (is_long ? card->keeps : 1),
                       "MHz");
    outcome_add_metric(outcome, "temperature_celsius", is_hot ? 92 : is_long ? 71 : 48, "C");
    outcome_add_metric(outcome, "power_watts", model->watts * (is_long ? 0.95 : 0.6), "W");
    outcome_add_metric(outcome, "throttled_share", is_throttled ? card->throttled_share : 0,
                       "share");
    if (is_throttled) {
        outcome_add_fact(outcome, "throttled_by", card->throttled_by);
        outcome_add_flag(outcome, "throttled");
    }
}

static void add_counters(const Card *card, bool has_errors, Outcome *outcome) {
    outcome_add_metric(outcome, "ecc_corrected", 0, "count");
    outcome_add_metric(outcome, "ecc_uncorrected", has_errors * card->ecc_uncorrected, "count");
    outcome_add_metric(outcome, "pcie_replays", has_errors * card->pcie_replays, "count");
    outcome_add_metric(outcome, "xid_events", has_errors && card->xid, "count");
    char xid[16];
    FORMAT_TEXT(xid, "%d", card->xid);
    outcome_add_fact(outcome, "xids", has_errors && card->xid ? xid : "");
}

static void add_failure(const char *failure, Outcome *outcome) {
    g_autoptr(GError) error = NULL;
    if (g_str_equal(failure, "wrong"))
        FAIL(&error, ERROR_WRONG, "element 4097 is 0.5, and should be 0.25");
    else if (g_str_equal(failure, "crashed"))
        FAIL(&error, ERROR_CRASHED, "the worker was killed by signal 11");
    else
        FAIL(&error, ERROR_NO_MEMORY, "the device is out of memory");
    outcome_fail_with(outcome, error);
}

static bool is_affected(const Card *card, const Task *task) {
    g_autofree char *key = card->only[0] ? workload_key(task->benchmark, task->params) : NULL;
    return !key || strstr(key, card->only);
}

void simulate_task(const Server *server, const TaskPlan *plan, int repeat, double noise,
                   Random *random, Outcome *outcome) {
    const Task *task = &plan->task;
    const Card *card = &server->cards[slot_of(server, &task->device)];
    const bool affected = is_affected(card, task), is_long = task_duration(task) > 0;
    const double speed = (affected && repeat != card->good_repeat ? card->speed : 1) *
                         (is_long ? card->keeps : 1) * (1 + noise * gaussian(random));
    add_samples(plan, operation_seconds(server, card, plan) / speed, random, outcome);
    outcome->link_generation = server->model->link_generation;
    outcome->link_width = card->link_width;
    if (is_long)
        add_sustained_rate(card, plan, outcome);
    if (affected && card->failure[0])
        add_failure(card->failure, outcome);
    add_sensors(server->model, card, is_long, outcome);
    add_counters(card, repeat == 1 && g_str_equal(task->benchmark->name, "flops"), outcome);
}
