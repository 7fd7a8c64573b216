// One collective among all members of a group. Sizes and rates are counted as nccl-tests counts
// them.
#include "collective/communicator.h"
#include "pattern/pattern.h"

enum { LIBRARY, OPERATION, PATH, PRECISION, SIZE };
enum { DEVICE, HOST };

static const Param collective_params[] = {
    [LIBRARY] = COMMUNICATOR_LIBRARY_PARAM,
    [OPERATION] = {"operation", PARAM_CHOICE, .default_value = "all_reduce",
                   .choices = collective_operation_names,
                   .help = "Reductions are sums, and a broadcast comes from the first member"},
    [PATH] = {"path", PARAM_CHOICE, .omitted_at_default = true, .default_value = "device",
              CHOICES("device", "host"),
              .help = "From device to device, or through MPI only from host to host"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp32", .choices = precision_names,
                   .help = "The type of an element"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "64MiB",
              .help = "The larger of a member's input and output, as in nccl-tests"},
    {0},
};

enum { PART_ALIGNMENT = 16 }; // nccl-tests rounds each member's part down to so many bytes
enum { PERIOD = 16381 };      // elements after which a part repeats; a prime

typedef struct {
    Communicator communicator;
    int member;
    Buffer *period; // on the host, for whichever part is being filled or checked
} State;

static bool check(const Value *params, GError **error) {
    if (params[SIZE].whole == 0)
        return FAIL(error, ERROR_INPUT,
                    "size cannot be a share, since members' memories may differ");
    if (params[SIZE].whole < real_size((Precision)params[PRECISION].whole))
        return FAIL(error, ERROR_INPUT, "size is less than one element");
    return communicator_check_path(&params[LIBRARY], params[PATH].whole == DEVICE, error);
}

static Partner partner(const Value *params G_GNUC_UNUSED) {
    return PARTNER_ALL;
}

static void resolve(Value *params, const Target *target) {
    communicator_resolve_library(&params[LIBRARY], params[PATH].whole == DEVICE, target);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    return (WorkModel){.amount = (double)params[SIZE].whole, .is_timed_by_host = true};
}

static Collective collective_for(const Value *params, int members) {
    Collective collective = {.operation = (CollectiveOperation)params[OPERATION].whole,
                             .precision = (Precision)params[PRECISION].whole,
                             .members = members,
                             .uses_nccl = params[LIBRARY].whole == LIBRARY_NCCL};
    const uint64_t parts =
        (uint64_t)MAX(collective_input_parts(&collective), collective_output_parts(&collective));
    const uint64_t grain = parts > 1 ? PART_ALIGNMENT : real_size(collective.precision);
    collective.part_bytes = params[SIZE].whole / parts / grain * grain;
    return collective;
}

static bool divide(const Value *params, int members, WorkModel *work, GError **error) {
    const Collective collective = collective_for(params, members);
    if (members < 2)
        return FAIL(error, ERROR_UNSUPPORTED, "needs two members or more: raise concurrency");
    if (collective.part_bytes == 0)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "needs a size of at least %d bytes for each of its %d members", PART_ALIGNMENT,
                    members);
    const int output_parts = collective_output_parts(&collective);
    const double arrays =
        (double)collective.part_bytes * (collective_input_parts(&collective) + output_parts);
    work->collective = collective;
    work->has_group_rate = true;
    work->amount = collective_bus_bytes(&collective);
    work->device_space = params[PATH].whole == DEVICE ? arrays : 0;
    work->host_space = collective.uses_nccl ? 0 : 2 * (double)collective_size(&collective);
    // Under MPI the checks of the copies show what a device has done.
    work->has_common_output = collective.uses_nccl && collective_input_parts(&collective) == 1;
    return true;
}

// Makes one period of the sum of an input part over the members from `first` up to `end`. Inputs
// are whole numbers so small that their sum is exact in any order.
static void make_period(const State *state, int part, int first, int end) {
    const Collective *collective = &state->communicator.collective;
    const Precision precision = collective->precision;
    const uint64_t largest = (UINT64_C(1) << (precision == FP64 ? DBL_MANT_DIG : FLT_MANT_DIG)) /
                             (uint64_t)collective->members;
    void *period = state->period->host;
    for (int member = first; member < end; member++) {
        Random random = {(uint64_t)member << 32 | (uint64_t)part};
        random.state = random_bits(&random);
        for (size_t i = 0; i < state->period->size / real_size(precision); i++)
            real_set(period, precision, i,
                     (member == first ? 0 : real_get(period, precision, i)) +
                         (double)(1 + random_bits(&random) % largest));
    }
}

static void make_output_period(const State *state, int part) {
    const Collective *collective = &state->communicator.collective;
    const int input_part = collective_input_parts(collective) > 1 ? state->member : 0;
    const bool is_sum =
        collective->operation == ALL_REDUCE || collective->operation == REDUCE_SCATTER;
    make_period(state, input_part, part, is_sum ? collective->members : part + 1);
}

static Stretch part_of(const State *state, const Buffer *buffer, int part) {
    const size_t bytes = state->communicator.collective.part_bytes;
    return (Stretch){buffer, (size_t)part * bytes, bytes};
}

static bool setup(void *pointer, BenchContext *bench, const Value *params, GError **error) {
    State *state = pointer;
    if (!bench->lockstep)
        return FAIL(error, ERROR_UNSUPPORTED, "needs two members or more: raise concurrency");
    const Collective collective = collective_for(params, bench->lockstep->members);
    const size_t period_bytes =
        MIN(PERIOD * real_size(collective.precision), collective.part_bytes);
    state->member = bench->lockstep->member;
    if (!communicator_open(&state->communicator, bench, &collective, params[PATH].whole == DEVICE,
                           error) ||
        !(state->period = bench_allocate(bench, MEMORY_PAGEABLE, period_bytes, error)))
        return false;
    for (int part = 0; part < collective_input_parts(&collective); part++) {
        make_period(state, part, state->member, state->member + 1);
        if (!pattern_spread_over(bench, part_of(state, state->communicator.input, part),
                                 state->period, error))
            return false;
    }
    return true;
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return communicator_reset(&((State *)state)->communicator, bench, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return communicator_enqueue(&((State *)state)->communicator, bench, error);
}

static bool verify_input(const State *state, BenchContext *bench, GError **error) {
    const Communicator *communicator = &state->communicator;
    for (int part = 0; part < collective_input_parts(&communicator->collective); part++) {
        make_period(state, part, state->member, state->member + 1);
        if (!pattern_check_stretch(bench, part_of(state, communicator->input, part),
                                   communicator->collective.precision, state->period, error)) {
            g_prefix_error(error, "in its own input, ");
            return false;
        }
    }
    return true;
}

static bool verify_output(const State *state, BenchContext *bench, GError **error) {
    const Communicator *communicator = &state->communicator;
    const int parts = collective_output_parts(&communicator->collective);
    for (int part = 0; part < parts; part++) {
        make_output_period(state, part);
        if (!pattern_check_stretch(bench, part_of(state, communicator->output, part),
                                   communicator->collective.precision, state->period, error))
            return communicator_wrong_arrival(parts > 1 ? part : -1, error);
    }
    return true;
}

// A member's own faults come first, since they also spoil the output of every other member.
static bool verify(void *pointer, BenchContext *bench, GError **error) {
    const State *state = pointer;
    return verify_input(state, bench, error) &&
           communicator_verify(&state->communicator, bench, error) &&
           verify_output(state, bench, error);
}

static void teardown(void *state) {
    communicator_close(&((State *)state)->communicator);
}

const Benchmark collective_benchmark = {
    .name = "collective",
    .version = 1,
    .summary = "All-reduce and other collectives through NCCL or MPI, in bus bandwidth",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = collective_params,
    .check = check,
    .partner = partner,
    .resolve = resolve,
    .work = work,
    .divide = divide,
    .state_size = sizeof(State),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
