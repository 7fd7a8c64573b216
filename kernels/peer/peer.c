// Copies between two devices of a node.
#include "api/benchmark.h"
#include "pattern/pattern.h"

enum { DIRECTION, SIZE };
typedef enum { SEND, RECEIVE, BOTH } Direction;

static const Param peer_params[] = {
    [DIRECTION] = {"direction", PARAM_CHOICE, .default_value = "send",
                   CHOICES("send", "receive", "both"),
                   .help = "To the peer, from it, or both at once"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "256MiB", .help = "The size of one copy"},
    {0},
};

// One direction of the traffic, on a queue of its own.
typedef struct {
    BenchContext *to, *from;
    Buffer *period;
    Copy copy;
    Buffer *staging; // where the back end cannot copy between devices itself
} Leg;

typedef struct {
    int leg_count;
    Leg legs[2];
} Peer;

static int legs_for(const Value *params) {
    return params[DIRECTION].whole == BOTH ? 2 : 1;
}

static Partner partner(const Value *params G_GNUC_UNUSED) {
    return PARTNER_PEER;
}

// In a ring, a device also holds the arrays of the member that copies to it.
static void resolve(Value *params, const Target *target) {
    resolve_size(&params[SIZE], target, 2 * legs_for(params));
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double total = (double)params[SIZE].whole * legs_for(params);
    return (WorkModel){.amount = total,
                       .device_space = 2 * total,
                       .host_space = total,
                       .queues = legs_for(params),
                       .is_timed_by_host = true};
}

static bool add_leg(Peer *peer, BenchContext *to, BenchContext *from, size_t size, GError **error) {
    const int queue = peer->leg_count++;
    Leg *leg = &peer->legs[queue];
    Random random = {(uint64_t)queue};
    *leg = (Leg){to, from, .copy = {.bytes = size, .queue = queue}};
    return (leg->period = pattern_random(from, FP32, PATTERN_BYTES, &random, error)) &&
           (leg->copy.to = bench_allocate(to, MEMORY_DEVICE, size, error)) &&
           (leg->copy.from = pattern_allocate(from, MEMORY_DEVICE, size, leg->period, error)) &&
           (from->backend->connect ||
            (leg->staging = bench_allocate(from, MEMORY_PINNED, size, error)));
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    const Backend *backend = bench->backend;
    const Direction direction = (Direction)params[DIRECTION].whole;
    bool is_direct = false;
    if (backend->connect &&
        !backend->connect(bench->session, bench->peer->session, &is_direct, error))
        return false;
    outcome_add_fact(bench->outcome, "route", is_direct ? "direct" : "through the host");
    if (!is_direct)
        outcome_add_flag(bench->outcome, "through_host");
    return (direction == RECEIVE ||
            add_leg(state, bench->peer, bench, params[SIZE].whole, error)) &&
           (direction == SEND || add_leg(state, bench, bench->peer, params[SIZE].whole, error));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    const Peer *peer = state;
    for (const Leg *leg = peer->legs; leg < peer->legs + peer->leg_count; leg++)
        if (!bench_poison(leg->to, leg->copy.to, error) ||
            (leg->staging && !bench_poison(leg->from, leg->staging, error)))
            return false;
    return bench_finish(bench->peer, error);
}

// Takes every leg down to the host, or up from it.
static bool copy_half_way(const Peer *peer, bool is_upload, GError **error) {
    for (const Leg *leg = peer->legs; leg < peer->legs + peer->leg_count; leg++) {
        BenchContext *mover = is_upload ? leg->to : leg->from;
        Copy half = leg->copy;
        *(is_upload ? &half.from : &half.to) = leg->staging;
        if (!bench_copy(mover, &half, error) || !bench_flush(mover, half.queue, error))
            return false;
    }
    for (const Leg *leg = peer->legs; leg < peer->legs + peer->leg_count; leg++)
        if (!bench_wait(is_upload ? leg->to : leg->from, leg->copy.queue, error))
            return false;
    return true;
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    const Peer *peer = state;
    if (peer->legs[0].staging)
        return copy_half_way(peer, false, error) && copy_half_way(peer, true, error);
    for (const Leg *leg = peer->legs; leg < peer->legs + peer->leg_count; leg++)
        if (!bench_copy(bench, &leg->copy, error))
            return false;
    return true;
}

static bool verify(void *state, BenchContext *bench G_GNUC_UNUSED, GError **error) {
    const Peer *peer = state;
    for (const Leg *leg = peer->legs; leg < peer->legs + peer->leg_count; leg++)
        if (!pattern_check(leg->to, leg->copy.to, FP32, leg->period, error))
            return false;
    return true;
}

const Benchmark peer_benchmark = {
    .name = "peer",
    .version = 1,
    .summary = "Copies between two devices of a node",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = peer_params,
    .partner = partner,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Peer),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
