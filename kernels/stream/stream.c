// Memory bandwidth, with the kernels and byte counts of McCalpin's STREAM and of BabelStream.
#include "api/benchmark.h"
#include "pattern/pattern.h"

#include <math.h>

enum { KERNEL, PRECISION, SIZE };
typedef enum { COPY, SCALE, ADD, TRIAD, DOT, READ, WRITE } StreamKernel;

static const char *const operation_names[] = {"copy", "scale", "add",   "triad",
                                              "dot",  "read",  "write", NULL};

static const struct {
    int inputs;
    int outputs; // none: it gives a sum for each work-group
} arrays_of[] = {[COPY] = {1, 1}, [SCALE] = {1, 1}, [ADD] = {2, 1},  [TRIAD] = {2, 1},
                 [DOT] = {2, 0},  [READ] = {1, 0},  [WRITE] = {0, 1}};

static const Param stream_params[] = {
    [KERNEL] = {"kernel", PARAM_CHOICE, .default_value = "triad", .choices = operation_names,
                .help = "The operation on the arrays"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp64", .choices = precision_names,
                   .help = "The type of an element"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "256MiB", .help = "The size of one array"},
    {0},
};

typedef struct {
    StreamKernel operation;
    Precision precision;
    uint64_t count;
    Buffer *periods[2]; // of the inputs
    Buffer *output, *expected;
    Launch launch;
} Stream;

static int array_count(const Value *params) {
    return arrays_of[params[KERNEL].whole].inputs + arrays_of[params[KERNEL].whole].outputs;
}

static bool check(const Value *params, GError **error) {
    const size_t width = real_size((Precision)params[PRECISION].whole);
    return params[SIZE].whole == 0 || params[SIZE].whole >= width ||
           FAIL(error, ERROR_INPUT, "size is less than one element, which has %zu bytes", width);
}

static void resolve(Value *params, const Target *target) {
    resolve_size(&params[SIZE], target, array_count(params));
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const Precision precision = (Precision)params[PRECISION].whole;
    const uint64_t size = params[SIZE].whole - params[SIZE].whole % real_size(precision);
    const double bytes = (double)size * array_count(params);
    return (WorkModel){.amount = bytes,
                       .memory_bytes = bytes,
                       .device_space = bytes,
                       .footprint = bytes,
                       .precision = precision};
}

// On Hopper, wide groups gain up to 1% with large arrays, but cost `copy` and `scale` 6%. `dot`
// would need so many registers that a multiprocessor held only one group, which costs an H200 9%.
static bool suits_wide_groups(StreamKernel operation, size_t size, const DeviceInfo *device) {
    enum { HOPPER = 900 };
    return (operation == ADD || operation == TRIAD || operation == READ) &&
           size >= STREAM_LARGE_BYTES && device->nvidia_architecture == HOPPER;
}

// The part of an array that one work-group takes.
static size_t bytes_per_group(const Stream *stream) {
    const bool is_wide = stream->launch.is_wide;
    const size_t packs_per_item =
        arrays_of[stream->operation].outputs ? 1 : STREAM_SUM_PACKS_PER_ITEM(is_wide);
    return ITEMS_IN_GROUP(is_wide) * packs_per_item * PACK_BYTES;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Stream *stream = state;
    stream->operation = (StreamKernel)params[KERNEL].whole;
    stream->precision = (Precision)params[PRECISION].whole;
    const size_t width = real_size(stream->precision);
    stream->count = params[SIZE].whole / width;
    const size_t size = stream->count * width;
    const bool sums = arrays_of[stream->operation].outputs == 0;

    Launch *launch = &stream->launch;
    launch->is_wide = suits_wide_groups(stream->operation, size, bench->device);
    g_autofree char *name = g_strconcat(launch->is_wide ? "stream_wide_" : "stream_",
                                        operation_names[stream->operation], NULL);
    launch->kernel = bench_load(bench, "stream", name, stream->precision, error);
    if (!launch->kernel)
        return false;
    launch->groups = divide_up(size, bytes_per_group(stream));
    stream->output =
        bench_allocate(bench, MEMORY_DEVICE, sums ? launch->groups * width : size, error);
    if (!stream->output)
        return false;
    for (int i = 0; i < 3; i++)
        launch->arguments[i].buffer = stream->output;
    launch->arguments[3] = VALUE_ARGUMENT(stream->count);

    Random random = {1};
    for (int i = 0; i < arrays_of[stream->operation].inputs; i++) {
        stream->periods[i] =
            pattern_random(bench, stream->precision, PATTERN_BYTES, &random, error);
        if (!stream->periods[i])
            return false;
        launch->arguments[1 + i].buffer =
            pattern_allocate(bench, MEMORY_DEVICE, size, stream->periods[i], error);
        if (!launch->arguments[1 + i].buffer)
            return false;
    }
    return true;
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return bench_poison(bench, ((const Stream *)state)->output, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return bench_launch(bench, &((const Stream *)state)->launch, error);
}

// The element, or the term of the sum, at `index` of a period. The inputs are such that rounding
// this to the precision gives the kernel's answer to the bit, whether or not it fuses the triad.
static double reference(const Stream *stream, size_t index) {
    const Precision precision = stream->precision;
    const double a = stream->periods[0] ? real_get(stream->periods[0]->host, precision, index) : 0;
    const double b = stream->periods[1] ? real_get(stream->periods[1]->host, precision, index) : 0;
    const size_t lanes = PACK_BYTES / real_size(precision);
    switch (stream->operation) {
    case SCALE:
        return 3 * a;
    case ADD:
        return a + b;
    case TRIAD:
        return a + 3 * b;
    case DOT:
        return a * b;
    case WRITE:
        return (double)((((uint32_t)(index / lanes) * STREAM_WRITE_SCRAMBLE) >> 9) + index % lanes);
    case COPY:
    case READ:
        break;
    }
    return a;
}

static bool verify_elements(Stream *stream, BenchContext *bench, GError **error) {
    if (!stream->expected) {
        if (!(stream->expected = bench_allocate(bench, MEMORY_PAGEABLE, PATTERN_BYTES, error)))
            return false;
        for (size_t i = 0; i < PATTERN_BYTES / real_size(stream->precision); i++)
            real_set(stream->expected->host, stream->precision, i, reference(stream, i));
    }
    return pattern_check(bench, stream->output, stream->precision, stream->expected, error);
}

// A group's sum is short enough that its rounding stays far below 1, the least that a term adds.
static bool verify_sums(const Stream *stream, BenchContext *bench, GError **error) {
    enum { ROUNDINGS = 48, LARGEST_TERM = 4 }; // no term is rounded more often on its way
    const size_t width = real_size(stream->precision);
    const size_t period = PATTERN_BYTES / width, stretch = bytes_per_group(stream) / width;
    g_autofree long double *sum_before = g_new0(long double, period + stretch + 1);
    for (size_t i = 0; i < period + stretch; i++)
        sum_before[i + 1] = sum_before[i] + reference(stream, i % period);

    g_autofree void *sums = g_malloc(stream->output->size);
    if (!bench_read(bench, stream->output, 0, stream->output->size, sums, error))
        return false;
    for (size_t group = 0; group < stream->launch.groups; group++) {
        const size_t first = group * stretch, length = MIN(stretch, stream->count - first);
        const double expected =
            (double)(sum_before[first % period + length] - sum_before[first % period]);
        const double found = real_get(sums, stream->precision, group);
        const double tolerance =
            real_epsilon(stream->precision) / 2 * ROUNDINGS * LARGEST_TERM * (double)length;
        if (!(fabs(found - expected) <= tolerance))
            return FAIL(error, ERROR_WRONG,
                        "the sum over elements %zu to %zu is %.17g, and should be %.17g", first,
                        first + length - 1, found, expected);
    }
    return true;
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    Stream *stream = state;
    return arrays_of[stream->operation].outputs ? verify_elements(stream, bench, error)
                                                : verify_sums(stream, bench, error);
}

const Benchmark stream_benchmark = {
    .name = "stream",
    .version = 1,
    .summary = "Bandwidth of the device's memory",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = stream_params,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Stream),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
