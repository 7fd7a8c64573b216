// A halo exchange. Through MPI, a message goes down to the host and over to a partner, and the
// message that arrives goes up to the device. Through NCCL, it goes from device to device.
#include "collective/communicator.h"
#include "pattern/pattern.h"

enum { LIBRARY, PATH, PATTERN, ROUNDS, SIZE };
enum { DEVICE, HOST };
enum { PAIRS, RING, ALL_PAIRS };

static const Param exchange_params[] = {
    [LIBRARY] = {"library", PARAM_CHOICE, .excluded_from_key = true, .omitted_at_default = true,
                 .default_value = "mpi", .choices = communicator_library_names,
                 .help = "auto is NCCL if every member can use it, otherwise MPI"},
    [PATH] = {"path", PARAM_CHOICE, .default_value = "device", CHOICES("device", "host"),
              .help = "From device to device, or only from host to host"},
    [PATTERN] =
        {"pattern", PARAM_CHOICE, .default_value = "pairs", CHOICES("pairs", "ring", "all_pairs"),
         .help = "Pairs swap their data, each device sends to the next, or all pairs swap in turn"},
    [ROUNDS] = {"rounds", PARAM_INT, .excluded_from_key = true, .omitted_at_default = true,
                .default_value = "all", CHOICES("all"),
                .help = "With all_pairs, the most partners that each device gets"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "16MiB", .help = "The size of one message"},
    {0},
};

typedef struct {
    Buffer *expected; // one period of the sender's data
    Communicator communicator;
} Exchange;

static bool check(const Value *params, GError **error) {
    if (!communicator_check_path(&params[LIBRARY], params[PATH].whole == DEVICE, error))
        return false;
    if (params[ROUNDS].real > 0 && params[PATTERN].whole != ALL_PAIRS)
        return FAIL(error, ERROR_INPUT, "rounds needs pattern: all_pairs");
    if (params[SIZE].whole == 0)
        return FAIL(error, ERROR_INPUT,
                    "size cannot be a share, since partners' memories may differ");
    return params[SIZE].whole <= 1 << 30 ||
           FAIL(error, ERROR_INPUT, "size is at most 1GiB, one MPI message");
}

static Partner partner(const Value *params) {
    static const Partner partners[] = {
        [PAIRS] = PARTNER_PAIR, [RING] = PARTNER_RING, [ALL_PAIRS] = PARTNER_EACH};
    return partners[params[PATTERN].whole];
}

static double rounds(const Value *params) {
    return params[ROUNDS].real;
}

static void resolve(Value *params, const Target *target) {
    communicator_resolve_library(&params[LIBRARY], params[PATH].whole == DEVICE, target);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double size = (double)params[SIZE].whole;
    return (WorkModel){.amount = size,
                       .message_bytes = size,
                       .device_space = params[PATH].whole == DEVICE ? 2 * size : 0,
                       .host_space = 3 * size,
                       .is_timed_by_host = true};
}

static Collective collective_for(const Value *params, int members) {
    return (Collective){SEND_RECEIVE, FP32, members, params[SIZE].whole,
                        params[LIBRARY].whole == LIBRARY_NCCL};
}

// Only NCCL needs the members in lockstep. Under MPI, each pair or ring goes at its own pace.
static bool divide(const Value *params, int members, WorkModel *work,
                   GError **error G_GNUC_UNUSED) {
    if (params[LIBRARY].whole == LIBRARY_NCCL) {
        work->collective = collective_for(params, members);
        work->host_space = 0;
    }
    return true;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Exchange *exchange = state;
    const Lockstep *lockstep = bench->lockstep;
    const Collective collective = collective_for(params, lockstep ? lockstep->members : 0);
    Random own = {lockstep ? (uint64_t)lockstep->member : bench->relay->state->own};
    Random sender = {lockstep ? (uint64_t)lockstep->receives_from : bench->relay->state->sender};
    const Buffer *period = pattern_random(bench, FP32, PATTERN_BYTES, &own, error);
    return period &&
           (exchange->expected = pattern_random(bench, FP32, PATTERN_BYTES, &sender, error)) &&
           communicator_open(&exchange->communicator, bench, &collective,
                             params[PATH].whole == DEVICE, error) &&
           pattern_spread(bench, exchange->communicator.input, period, error);
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return communicator_reset(&((Exchange *)state)->communicator, bench, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return communicator_enqueue(&((Exchange *)state)->communicator, bench, error);
}

// Under MPI, the check of what arrived also covers the copies to and from the host.
static bool verify(void *state, BenchContext *bench, GError **error) {
    const Exchange *exchange = state;
    const Communicator *communicator = &exchange->communicator;
    if (communicator->nccl && !communicator_verify(communicator, bench, error))
        return false;
    if (pattern_check(bench, communicator->output, FP32, exchange->expected, error))
        return true;
    g_prefix_error(error, "in what arrived from the partner, ");
    return false;
}

static void teardown(void *state) {
    communicator_close(&((Exchange *)state)->communicator);
}

const Benchmark exchange_benchmark = {
    .name = "exchange",
    .version = 1,
    .summary = "Messages between devices through MPI or NCCL, in bytes sent",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = exchange_params,
    .check = check,
    .partner = partner,
    .rounds = rounds,
    .resolve = resolve,
    .work = work,
    .divide = divide,
    .state_size = sizeof(Exchange),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
