// A spectral simulation's step: forward transform, pointwise product, normalised inverse. Each step
// starts from the same grid, so that no value can grow however long it runs.
#include "fft/library.h"
#include "fft_step/stencil.h"
#include "pattern/pattern.h"

#include <math.h>

enum { BATCH, DATA, LAUNCH, LIBRARY, PRECISION, SHAPE };
enum { RESIDENT, ROUNDTRIP };
enum { DIRECT, GRAPH };

static const Param step_params[] = {
    [BATCH] = {"batch", PARAM_COUNT, .default_value = "1",
               .help = "The number of grids in one step"},
    [DATA] = {"data", PARAM_CHOICE, .default_value = "resident", CHOICES("resident", "roundtrip"),
              .help = "Grids stay on the device, or are copied in and out each step"},
    [LAUNCH] = {"launch", PARAM_CHOICE, .default_value = "direct", CHOICES("direct", "graph"),
                .help = "Call by call, or as one CUDA graph"},
    [LIBRARY] = FFT_LIBRARY_PARAM,
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp64", .choices = precision_names,
                   .help = "The type of a real or imaginary part"},
    [SHAPE] = {"shape", PARAM_SHAPE, .default_value = "1024x1024",
               .help = "The extents of one complex grid"},
    {0},
};

// A batch repeats this many different grids, each of which the host checks.
enum { DISTINCT_INPUTS = 2 };

typedef struct {
    FftProblem problem;
    uint64_t points, count;
    Buffer *inputs, *outputs; // the distinct ones, on the host
    Copy up, down;            // without buffers for resident data
    const FftLibrary *library;
    FftPlan *plan;
    Launch multiply;
    const Graphs *graphs;
    Graph *graph;
} Step;

static double grid_bytes(const Value *params) {
    return shape_points(&params[SHAPE].shape) * 2 *
           (double)real_size((Precision)params[PRECISION].whole);
}

static bool check(const Value *params, GError **error) {
    return fft_check_size(&params[SHAPE].shape, params[BATCH].whole, error);
}

static void resolve(Value *params, const Target *target) {
    fft_resolve_library(&params[LIBRARY], target);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double batch = (double)params[BATCH].whole, points = shape_points(&params[SHAPE].shape);
    const double grid = grid_bytes(params), arrays = (2 * batch + 1) * grid;
    const double moved = params[DATA].whole == ROUNDTRIP ? 2 * batch * grid : 0;
    return (WorkModel){.amount = batch,
                       .flops = batch * points * (10 * log2(points) + 6),
                       .memory_bytes = (6 * batch + 1) * grid,
                       .pass_bytes =
                           ((4 * fft_passes(&params[SHAPE].shape) + 2) * batch + 1) * grid,
                       .link_bytes = moved, // one direction waits for the other
                       .device_space = arrays,
                       .host_space = moved + (2 * fmin(batch, DISTINCT_INPUTS) + 1) * grid,
                       .footprint = arrays,
                       .precision = (Precision)params[PRECISION].whole,
                       .is_timed_by_host = moved > 0};
}

static bool enqueue_calls(void *state, BenchContext *bench, GError **error) {
    const Step *step = state;
    return (!step->up.from || bench_copy(bench, &step->up, error)) &&
           step->library->run(step->plan, FFT_FORWARD, error) &&
           bench_launch(bench, &step->multiply, error) &&
           step->library->run(step->plan, FFT_INVERSE, error) &&
           (!step->down.to || bench_copy(bench, &step->down, error));
}

static bool make_grids(Step *step, BenchContext *bench, const Value *params, GError **error) {
    FftProblem *problem = &step->problem;
    const size_t grid = (size_t)grid_bytes(params), size = problem->batch * grid;
    const size_t distinct = MIN(problem->batch, DISTINCT_INPUTS) * grid;
    if (!(step->inputs = bench_allocate(bench, MEMORY_SCRATCH, distinct, error)) ||
        !(step->outputs = bench_allocate(bench, MEMORY_SCRATCH, distinct, error)))
        return false;
    Random random = {1};
    for (size_t i = 0; i < distinct / real_size(problem->precision); i++)
        real_set(step->inputs->host, problem->precision, i, random_signed(&random));
    stencil_factors(&problem->shape, problem->precision, step->outputs->host);
    const Buffer *factors = pattern_allocate(bench, MEMORY_DEVICE, grid, step->outputs, error);
    if (!factors ||
        !(problem->input = pattern_allocate(bench, MEMORY_DEVICE, size, step->inputs, error)) ||
        !(problem->output = bench_allocate(bench, MEMORY_DEVICE, size, error)))
        return false;
    step->multiply = (Launch){
        .kernel = bench_load(bench, "fft_step", "fft_step_multiply", problem->precision, error),
        .groups = divide_up(step->count, GROUP_SIZE),
        .arguments = {{.buffer = problem->output},
                      {.buffer = factors},
                      VALUE_ARGUMENT(step->points),
                      VALUE_ARGUMENT(step->count)}};
    step->up = (Copy){.to = problem->input, .bytes = size};
    step->down = (Copy){.from = problem->output, .bytes = size};
    return step->multiply.kernel &&
           (params[DATA].whole == RESIDENT ||
            ((step->up.from = pattern_allocate(bench, MEMORY_PINNED, size, step->inputs, error)) &&
             (step->down.to = bench_allocate(bench, MEMORY_PINNED, size, error))));
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Step *step = state;
    step->problem = (FftProblem){params[SHAPE].shape, params[BATCH].whole,
                                 (Precision)params[PRECISION].whole, .with_inverse = true};
    step->points = (uint64_t)shape_points(&params[SHAPE].shape);
    step->count = step->points * step->problem.batch;
    if ((params[LAUNCH].whole == GRAPH && !(step->graphs = bench_graphs(bench, error))) ||
        !(step->library = fft_find_library(bench->backend, &params[LIBRARY], error)) ||
        !make_grids(step, bench, params, error))
        return false;
    return (step->plan = fft_plan(bench, step->library, &step->problem, error)) &&
           (!step->graphs || (step->graph = bench_record(bench, enqueue_calls, state, error)));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    const Step *step = state;
    return bench_poison(bench, step->problem.output, error) &&
           (!step->down.to ||
            (bench_poison(bench, step->up.to, error) && bench_poison(bench, step->down.to, error)));
}

// A simulation that takes its grid back needs it before it can go on.
static bool enqueue(void *state, BenchContext *bench, GError **error) {
    const Step *step = state;
    return (step->graph ? step->graphs->launch(bench->session, step->graph, error)
                        : enqueue_calls(state, bench, error)) &&
           (!step->down.to || bench_wait(bench, 0, error));
}

// The host checks every grid that it is sent, and otherwise the distinct ones.
static bool verify(void *state, BenchContext *bench, GError **error) {
    enum { ROUNDINGS_PER_STAGE = 6 };
    const Step *step = state;
    const FftProblem *problem = &step->problem;
    const size_t width = real_size(problem->precision), grid = 2 * step->points * width;
    const double tolerance = 2 * ROUNDINGS_PER_STAGE * (log2((double)step->points) + 1) *
                             real_epsilon(problem->precision);
    const Buffer *fetched = step->down.to ? step->down.to : step->outputs;
    if (!step->down.to &&
        !bench_read(bench, problem->output, 0, fetched->size, fetched->host, error))
        return false;
    for (size_t at = 0; at < fetched->size; at += grid)
        if (!stencil_check(&problem->shape, problem->precision,
                           (const char *)step->inputs->host + at % step->inputs->size,
                           (const char *)fetched->host + at, tolerance, error))
            return false;
    return step->down.to || pattern_check_repeats(bench, problem->output, problem->precision,
                                                  fetched->size / width, tolerance, error);
}

static void teardown(void *state) {
    const Step *step = state;
    if (step->graph)
        step->graphs->destroy(step->graph);
    if (step->plan)
        step->library->destroy(step->plan);
}

const Benchmark fft_step_benchmark = {
    .name = "fft_step",
    .version = 1,
    .summary = "Forward FFT, pointwise product and inverse FFT, as a simulation's step",
    .unit = "steps/s",
    .unit_size = 1,
    .params = step_params,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Step),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
