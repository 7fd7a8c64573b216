// One forward complex transform over all members of a group. Each member transforms a slab of the
// first axis along the other axes. After an all-to-all, it transforms its share of the columns
// along the first axis, and the result stays transposed. One member alone calls the library once.
#include "collective/communicator.h"
#include "fft/library.h"
#include "fft_distributed/slab.h"
#include "geometry.h"

#include <math.h>

enum { LIBRARY, PRECISION, SHAPE };
enum { COMPUTE, EXCHANGE };

static const Param fft_distributed_params[] = {
    [LIBRARY] = COMMUNICATOR_LIBRARY_PARAM,
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp64", .choices = precision_names,
                   .help = "The type of a real or imaginary part"},
    [SHAPE] = {"shape", PARAM_SHAPE, .default_value = "256x256x256",
               .help = "Two or three extents; the first is split among the members"},
    {0},
};

// The grid as a matrix: the first axis numbers its rows, and the other axes its columns.
typedef struct {
    uint64_t rows, columns, members;
    uint64_t block_rows, block_columns; // of what one member sends another, padded to the largest
    Precision precision;
} Split;

typedef struct {
    Split split;
    int member;
    Slab rows, columns; // its own, before and after the exchange
    Separable data;
    const FftLibrary *library;
    Buffer *input, *halfway, *output;
    FftPlan *first_plan, *second_plan;
    Launch pack, unpack;
    Communicator communicator;
    double worst_error;
} Fft;

static Split split_for(const Value *params, int members) {
    const Shape *shape = &params[SHAPE].shape;
    const uint64_t rows = shape->extent[0], columns = (uint64_t)shape_points(shape) / rows;
    return (Split){rows,
                   columns,
                   (uint64_t)members,
                   divide_up(rows, (size_t)members),
                   divide_up(columns, (size_t)members),
                   (Precision)params[PRECISION].whole};
}

static size_t bytes_of(const Split *split, uint64_t elements) {
    return elements * 2 * real_size(split->precision);
}

static Collective exchange_for(const Value *params, const Split *split) {
    return (Collective){ALL_TO_ALL, split->precision, (int)split->members,
                        bytes_of(split, split->block_rows * split->block_columns),
                        params[LIBRARY].whole == LIBRARY_NCCL};
}

static bool check(const Value *params, GError **error) {
    if (params[SHAPE].shape.dimensions < 2)
        return FAIL(error, ERROR_INPUT, "shape needs two or three extents, such as 4096x4096");
    return fft_check_size(&params[SHAPE].shape, 1, error);
}

static Partner partner(const Value *params G_GNUC_UNUSED) {
    return PARTNER_ANY;
}

static void resolve(Value *params, const Target *target) {
    communicator_resolve_library(&params[LIBRARY], true, target);
}

// The flops are the whole group's, so they are not held against one device's peak.
static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double points = shape_points(&params[SHAPE].shape);
    return (WorkModel){.amount = 5 * points * log2(points),
                       .precision = (Precision)params[PRECISION].whole,
                       .is_timed_by_host = true,
                       .has_serial_stages = true};
}

static bool divide(const Value *params, int members, WorkModel *work, GError **error) {
    const Split split = split_for(params, members);
    if (MIN(split.rows, split.columns) < split.members)
        return FAIL(error, ERROR_UNSUPPORTED, "the shape is too small to split among %d members",
                    members);
    const Collective exchange = exchange_for(params, &split);
    const double array = (double)collective_size(&exchange);
    work->device_space = (members > 1 ? 5 : 2) * array;
    if (members > 1) {
        work->collective = exchange;
        work->has_group_rate = true;
        work->host_space = exchange.uses_nccl ? 0 : 2 * array;
    }
    return true;
}

static Block rows_in(const Fft *fft, const Buffer *buffer, Domain domain) {
    return (Block){buffer,
                   fft->split.precision,
                   fft->rows,
                   {0, fft->split.columns},
                   domain,
                   domain,
                   .line_stride = fft->split.columns};
}

static bool prepare_launches(Fft *fft, BenchContext *bench, GError **error) {
    const Split *split = &fft->split;
    fft->pack = (Launch){.groups = split->members * divide_up(split->block_rows, TILE_SIDE) *
                                   divide_up(split->block_columns, TILE_SIDE),
                         .arguments = {{.buffer = fft->communicator.input},
                                       {.buffer = fft->halfway},
                                       VALUE_ARGUMENT(fft->rows.count),
                                       VALUE_ARGUMENT(split->columns),
                                       VALUE_ARGUMENT(split->members),
                                       VALUE_ARGUMENT(split->block_rows),
                                       VALUE_ARGUMENT(split->block_columns)}};
    fft->unpack = fft->pack;
    fft->unpack.groups = divide_up(split->rows * fft->columns.count, GROUP_SIZE);
    fft->unpack.arguments[0].buffer = fft->output;
    fft->unpack.arguments[1].buffer = fft->communicator.output;
    fft->unpack.arguments[2] = VALUE_ARGUMENT(split->rows);
    fft->unpack.arguments[3] = VALUE_ARGUMENT(fft->columns.count);
    return (fft->pack.kernel = bench_load(bench, "fft_distributed", "fft_distributed_pack",
                                          split->precision, error)) &&
           (fft->unpack.kernel = bench_load(bench, "fft_distributed", "fft_distributed_unpack",
                                            split->precision, error));
}

static bool prepare_for_group(Fft *fft, BenchContext *bench, const Value *params, GError **error) {
    const Shape *shape = &params[SHAPE].shape;
    const Collective exchange = exchange_for(params, &fft->split);
    if (!(fft->halfway = bench_allocate(bench, MEMORY_DEVICE, fft->input->size, error)) ||
        !communicator_open(&fft->communicator, bench, &exchange, true, error))
        return false;
    const FftProblem first = {{shape->dimensions - 1, {shape->extent[1], shape->extent[2]}},
                              fft->rows.count,
                              exchange.precision,
                              .input = fft->input,
                              .output = fft->halfway};
    const FftProblem second = {{1, {shape->extent[0]}},
                               fft->columns.count,
                               exchange.precision,
                               .input = fft->output,
                               .output = fft->output};
    return (fft->first_plan = fft_plan(bench, fft->library, &first, error)) &&
           (fft->second_plan = fft->library->plan(bench->session, &second, error)) &&
           prepare_launches(fft, bench, error);
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Fft *fft = state;
    const int members = bench->lockstep ? bench->lockstep->members : 1;
    const Split *split = &fft->split;
    fft->split = split_for(params, members);
    fft->member = bench->lockstep ? bench->lockstep->member : 0;
    fft->rows = slab_of(split->rows, members, fft->member);
    fft->columns = slab_of(split->columns, members, fft->member);
    if (!(fft->library = fft_default_library(bench->backend, error)) ||
        !(fft->input = bench_allocate(bench, MEMORY_DEVICE,
                                      bytes_of(split, fft->rows.count * split->columns), error)) ||
        !(fft->output = bench_allocate(bench, MEMORY_DEVICE,
                                       bytes_of(split, split->rows * fft->columns.count), error)))
        return false;
    outcome_add_fact(bench->outcome, "fft_library", fft->library->name);
    separable_init(&fft->data, &params[SHAPE].shape);
    const Block input = rows_in(fft, fft->input, DOMAIN_INPUT);
    if (!block_fill(bench, &fft->data, &input, error))
        return false;
    const FftProblem whole = {params[SHAPE].shape, 1, split->precision, .input = fft->input,
                              .output = fft->output};
    return members > 1 ? prepare_for_group(fft, bench, params, error)
                       : (fft->first_plan = fft_plan(bench, fft->library, &whole, error)) != NULL;
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    const Fft *fft = state;
    return bench_poison(bench, fft->output, error) &&
           (!bench->lockstep || (bench_poison(bench, fft->halfway, error) &&
                                 bench_poison(bench, fft->communicator.input, error) &&
                                 communicator_reset(&fft->communicator, bench, error)));
}

static bool transform(const Fft *fft, BenchContext *bench, bool exchanges, GError **error) {
    if (!fft->library->run(fft->first_plan, FFT_FORWARD, error))
        return false;
    return !bench->lockstep ||
           (bench_launch(bench, &fft->pack, error) &&
            (!exchanges || communicator_enqueue(&fft->communicator, bench, error)) &&
            bench_launch(bench, &fft->unpack, error) &&
            fft->library->run(fft->second_plan, FFT_FORWARD, error));
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return transform(state, bench, true, error);
}

static bool run_stage(void *state, BenchContext *bench, int stage, GError **error) {
    const Fft *fft = state;
    return (stage == COMPUTE
                ? transform(fft, bench, false, error)
                : !bench->lockstep || communicator_enqueue(&fft->communicator, bench, error)) &&
           bench_wait(bench, 0, error);
}

// Checks the blocks that this member sent to each member, or those that it received from each.
static bool verify_blocks(Fft *fft, BenchContext *bench, bool as_sent, GError **error) {
    const Split *split = &fft->split;
    for (int other = 0; other < (int)split->members; other++) {
        const Block block = {as_sent ? fft->communicator.input : fft->communicator.output,
                             split->precision,
                             as_sent ? fft->rows : slab_of(split->rows, (int)split->members, other),
                             as_sent ? slab_of(split->columns, (int)split->members, other)
                                     : fft->columns,
                             DOMAIN_INPUT,
                             DOMAIN_BINS,
                             .is_transposed = true,
                             (uint64_t)other * split->block_rows * split->block_columns,
                             split->block_rows};
        if (block_check(bench, &fft->data, &block, &fft->worst_error, error))
            continue;
        if (!as_sent)
            return communicator_wrong_arrival(other, error);
        g_prefix_error(error, "before the exchange, ");
        return false;
    }
    return true;
}

// The steps are checked in their order, so that no member is blamed for another's wrong data.
static bool verify(void *state, BenchContext *bench, GError **error) {
    Fft *fft = state;
    Block output = rows_in(fft, fft->output, DOMAIN_BINS);
    if (bench->lockstep) {
        output = (Block){fft->output,           fft->split.precision,
                         {0, fft->split.rows},  fft->columns,
                         DOMAIN_BINS,           DOMAIN_BINS,
                         .is_transposed = true, .line_stride = fft->split.rows};
        if (!verify_blocks(fft, bench, true, error) ||
            !communicator_verify(&fft->communicator, bench, error) ||
            !verify_blocks(fft, bench, false, error))
            return false;
    }
    if (!block_check(bench, &fft->data, &output, &fft->worst_error, error))
        return false;
    outcome_add_metric(bench->outcome, "error_of_tolerance", fft->worst_error, "share");
    return true;
}

static void teardown(void *state) {
    Fft *fft = state;
    communicator_close(&fft->communicator);
    if (fft->first_plan)
        fft->library->destroy(fft->first_plan);
    if (fft->second_plan)
        fft->library->destroy(fft->second_plan);
    separable_clear(&fft->data);
}

static const char *const stages[] = {[COMPUTE] = "compute", [EXCHANGE] = "exchange", NULL};

const Benchmark fft_distributed_benchmark = {
    .name = "fft_distributed",
    .version = 1,
    .summary = "One Fourier transform split over a group of devices, in nominal flops",
    .unit = "GFLOP/s",
    .unit_size = 1e9,
    .params = fft_distributed_params,
    .check = check,
    .partner = partner,
    .resolve = resolve,
    .work = work,
    .divide = divide,
    .state_size = sizeof(Fft),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
    .stages = stages,
    .run_stage = run_stage,
};
