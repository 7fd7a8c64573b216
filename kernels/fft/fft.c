// One forward transform of a batch, through a back end's FFT library.
#include "fft/dft.h"
#include "fft/library.h"
#include "pattern/pattern.h"

#include <math.h>

enum { BATCH, LIBRARY, PLACEMENT, PRECISION, SHAPE, TRANSFORM };
enum { IN_PLACE, OUT_OF_PLACE };
enum { C2C, R2C };

static const Param fft_params[] = {
    [BATCH] = {"batch", PARAM_COUNT, .default_value = "1", .help = "Transforms in one call"},
    [LIBRARY] = FFT_LIBRARY_PARAM,
    [PLACEMENT] = {"placement", PARAM_CHOICE, .default_value = "out", CHOICES("in", "out"),
                   .help = "In place, or into a second array"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp64", .choices = precision_names,
                   .help = "The type of a real or imaginary part"},
    [SHAPE] = {"shape", PARAM_SHAPE, .default_value = "1024x1024",
               .help = "The extents of one transform; the last is contiguous"},
    [TRANSFORM] = {"transform", PARAM_CHOICE, .default_value = "c2c", CHOICES("c2c", "r2c"),
                   .help = "Complex or real input"},
    {0},
};

// A batch repeats this many different inputs, each of which the host checks.
enum { DISTINCT_INPUTS = 2 };

typedef struct {
    Dft dft;
    size_t distinct;
    Buffer *inputs;       // the distinct ones, on the host
    Buffer *saved_inputs; // and on the device, for a transform in place
    Buffer *outputs;      // their transforms, fetched for checking
    FftProblem problem;
    const FftLibrary *library;
    FftPlan *plan;
    double worst_error;
    bool outputs_are_right; // `outputs` has passed the check
} Fft;

// In place, each run multiplies the data by up to the root of its length. Starting this many
// powers of two below 1, and stopping as many above, keeps clear of underflow and overflow.
static int exponent_reach(Precision precision) {
    return precision == FP64 ? 900 : 90;
}

static Dft dft_for(const Value *params) {
    Dft dft = {.shape = params[SHAPE].shape,
               .precision = (Precision)params[PRECISION].whole,
               .real_input = params[TRANSFORM].whole == R2C,
               .scale = 1};
    const bool in_place = params[PLACEMENT].whole == IN_PLACE;
    dft.input_row = dft.real_input && !in_place ? dft.shape.extent[dft.shape.dimensions - 1]
                                                : dft_output_row(&dft);
    if (in_place)
        dft.scale = ldexp(1, -exponent_reach(dft.precision));
    return dft;
}

static size_t input_size(const Dft *dft) {
    return dft_rows(dft) * dft->input_row * real_size(dft->precision);
}

static size_t output_size(const Dft *dft) {
    return dft_rows(dft) * dft_output_row(dft) * real_size(dft->precision);
}

static bool check(const Value *params, GError **error) {
    return fft_check_size(&params[SHAPE].shape, params[BATCH].whole, error);
}

static void resolve(Value *params, const Target *target) {
    fft_resolve_library(&params[LIBRARY], target);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const Dft dft = dft_for(params);
    const bool in_place = params[PLACEMENT].whole == IN_PLACE;
    const double batch = (double)params[BATCH].whole, distinct = fmin(batch, DISTINCT_INPUTS);
    const double points = (double)dft_points(&dft);
    const double in = (double)input_size(&dft), out = (double)output_size(&dft);
    const double flops = (dft.real_input ? 2.5 : 5) * points * log2(points) * batch;
    const double arrays = batch * (in_place ? out : in + out);
    return (WorkModel){
        .amount = flops,
        .flops = flops,
        .memory_bytes = batch * (in + out),
        .pass_bytes = fft_passes(&dft.shape) * batch * (in + out),
        .device_space = arrays + (in_place ? distinct * in : 0),
        .host_space = distinct * (in + out),
        .footprint = arrays,
        .precision = dft.precision,
        .repeat_limit = in_place ? (uint64_t)(4 * exponent_reach(dft.precision) / log2(points)) : 0,
    };
}

static bool make_arrays(Fft *fft, BenchContext *bench, bool in_place, GError **error) {
    const Dft *dft = &fft->dft;
    const size_t in = input_size(dft), out = output_size(dft);
    FftProblem *problem = &fft->problem;
    if (!(problem->output = bench_allocate(bench, MEMORY_DEVICE, problem->batch * out, error)) ||
        !(fft->outputs = bench_allocate(bench, MEMORY_SCRATCH, fft->distinct * out, error)) ||
        !(fft->inputs = bench_allocate(bench, MEMORY_SCRATCH, fft->distinct * in, error)))
        return false;
    Random random = {1};
    for (size_t i = 0; i < fft->inputs->size / real_size(dft->precision); i++)
        real_set(fft->inputs->host, dft->precision, i, dft->scale * random_signed(&random));

    const size_t copies = in_place ? fft->distinct : problem->batch;
    Buffer *filled = pattern_allocate(bench, MEMORY_DEVICE, copies * in, fft->inputs, error);
    fft->saved_inputs = in_place ? filled : NULL;
    problem->input = in_place ? problem->output : filled;
    return filled != NULL;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Fft *fft = state;
    fft->dft = dft_for(params);
    fft->distinct = MIN(params[BATCH].whole, DISTINCT_INPUTS);
    fft->problem = (FftProblem){.shape = fft->dft.shape,
                                .batch = params[BATCH].whole,
                                .precision = fft->dft.precision,
                                .real_input = fft->dft.real_input};
    return (fft->library = fft_find_library(bench->backend, &params[LIBRARY], error)) &&
           make_arrays(fft, bench, params[PLACEMENT].whole == IN_PLACE, error) &&
           (fft->plan = fft_plan(bench, fft->library, &fft->problem, error));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    const Fft *fft = state;
    return fft->saved_inputs ? pattern_spread(bench, fft->problem.output, fft->saved_inputs, error)
                             : bench_poison(bench, fft->problem.output, error);
}

static bool enqueue(void *state, BenchContext *bench G_GNUC_UNUSED, GError **error) {
    const Fft *fft = state;
    return fft->library->run(fft->plan, FFT_FORWARD, error);
}

// An FFT's result is usually the same in every run, and comparing is quicker than checking again.
static bool verify_distinct_outputs(Fft *fft, BenchContext *bench, GError **error) {
    const Dft *dft = &fft->dft;
    if (fft->outputs_are_right &&
        pattern_check_equal(bench, fft->outputs, fft->problem.output, dft->precision, NULL))
        return true;
    bool ok =
        bench_read(bench, fft->problem.output, 0, fft->outputs->size, fft->outputs->host, error);
    for (size_t i = 0; ok && i < fft->distinct; i++)
        ok = dft_check(dft, (const char *)fft->inputs->host + i * input_size(dft),
                       (const char *)fft->outputs->host + i * output_size(dft), &fft->worst_error,
                       error);
    fft->outputs_are_right = ok;
    return ok;
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    Fft *fft = state;
    const Dft *dft = &fft->dft;
    if (!verify_distinct_outputs(fft, bench, error))
        return false;
    outcome_add_metric(bench->outcome, "error_of_tolerance", fft->worst_error, "share");
    return pattern_check_repeats(bench, fft->problem.output, dft->precision,
                                 fft->outputs->size / real_size(dft->precision), dft_tolerance(dft),
                                 error);
}

static void teardown(void *state) {
    const Fft *fft = state;
    if (fft->plan)
        fft->library->destroy(fft->plan);
}

const Benchmark fft_benchmark = {
    .name = "fft",
    .version = 1,
    .summary = "Forward Fourier transforms, in nominal flops",
    .unit = "GFLOP/s",
    .unit_size = 1e9,
    .params = fft_params,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Fft),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
