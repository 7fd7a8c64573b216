// Arithmetic speed: chains of fused multiply-adds, x = x * x + c. With this c the chain is chaotic
// and stays within 2, so its bits keep changing, and a missed step or a wrong bit shows at its end.
#include "api/benchmark.h"
#include "pattern/pattern.h"

#include <math.h>

enum { INTENSITY, PRECISION };

static const Param flops_params[] = {
    [INTENSITY] = {"intensity", PARAM_NUMBER, .fallback = "max",
                   .choices = (const char *const[]){"max", NULL},
                   .help = "Flops for each byte read or written; max is arithmetic only"},
    [PRECISION] = {"precision", PARAM_CHOICE, .fallback = "fp32", .choices = precision_names,
                   .help = "The type of the arithmetic"},
    {0},
};

enum {
    STEPS_AT_MAX = 16384,
    HIGHEST_INTENSITY = 16384,
    BYTES_PER_GROUP = GROUP_SIZE * FLOPS_PACKS_PER_ITEM * PACK_BYTES,
    PERIOD_BYTES = 61 * PACK_BYTES, // short, since the host follows each chain
};

static const float chain_constant = -1.99F;

typedef struct {
    Precision precision;
    uint32_t steps;
    Buffer *output, *expected;
    Launch launch;
} Flops;

// An element is read and written once, and a step is two flops.
static double steps_for(const Value *params) {
    const double intensity = params[INTENSITY].real;
    return intensity > 0 ? intensity * (double)real_size((Precision)params[PRECISION].whole)
                         : STEPS_AT_MAX;
}

static bool check(const Value *params, GError **error) {
    const double steps = steps_for(params);
    if (params[INTENSITY].real > HIGHEST_INTENSITY)
        return FAIL(error, ERROR_INPUT, "intensity is at most %d", HIGHEST_INTENSITY);
    return steps == floor(steps) ||
           FAIL(error, ERROR_INPUT,
                "intensity must be a multiple of %g, one multiply-add an element",
                params[INTENSITY].real / steps);
}

// Devices differ ten-thousandfold, so the array follows the device: enough work for milliseconds,
// in equal parts for the compute units, and no more data than it takes to defeat the cache.
static size_t groups_for(const Value *params, const DeviceInfo *device) {
    const double units = MAX(device->compute_units, 1);
    const double width = (double)real_size((Precision)params[PRECISION].whole);
    const double flops_per_unit = device_is_cpu(device) ? 1e8 : 2e9;
    const double for_time = flops_per_unit / (2 * steps_for(params) * BYTES_PER_GROUP / width);
    const double array_bytes =
        fmin(fmax(8 * (double)device->cache_bytes, 0x1p28), (double)device->memory_bytes / 8);
    return (size_t)(units * ceil(fmin(for_time, array_bytes / BYTES_PER_GROUP / units)));
}

static Work work(const Value *params, const DeviceInfo *device) {
    const Precision precision = (Precision)params[PRECISION].whole;
    const double size = (double)groups_for(params, device) * BYTES_PER_GROUP;
    const double flops = 2 * steps_for(params) * size / (double)real_size(precision);
    const double traffic = params[INTENSITY].real > 0 ? 2 * size : 0;
    return (Work){.amount = flops,
                  .flops = flops,
                  .memory_bytes = traffic,
                  .device_space = 2 * size,
                  .footprint = traffic,
                  .precision = precision};
}

// Step by step over all chains, which lets the host's processor overlap them.
static void follow_chains(const Flops *flops) {
    float *narrow = flops->expected->host;
    double *wide = flops->expected->host;
    for (uint32_t step = 0; step < flops->steps; step++) {
        for (size_t i = 0; i < PERIOD_BYTES / real_size(flops->precision); i++) {
            if (flops->precision == FP64)
                wide[i] = fma(wide[i], wide[i], chain_constant);
            else
                narrow[i] = fmaf(narrow[i], narrow[i], chain_constant);
        }
    }
}

static bool setup(void *state, Bench *bench, const Value *params, GError **error) {
    Flops *flops = state;
    flops->precision = (Precision)params[PRECISION].whole;
    flops->steps = (uint32_t)steps_for(params);
    const size_t groups = groups_for(params, bench->device), size = groups * BYTES_PER_GROUP;

    Random random = {1};
    Buffer *period = pattern_random(bench, flops->precision, PERIOD_BYTES, &random, error);
    if (!period)
        return false;
    // Chains that start beyond 1.996 escape to infinity.
    for (size_t i = 0; i < PERIOD_BYTES / real_size(flops->precision); i++)
        real_set(period->host, flops->precision, i,
                 real_get(period->host, flops->precision, i) / 2);
    const Buffer *input = pattern_allocate(bench, MEMORY_DEVICE, size, period, error);
    if (!input || !(flops->output = bench_allocate(bench, MEMORY_DEVICE, size, error)))
        return false;
    flops->expected = period;
    follow_chains(flops);

    flops->launch = (Launch){
        .kernel = bench_load(bench, "flops", "flops_iterate", flops->precision, error),
        .groups = groups,
        .arguments = {{.buffer = flops->output},
                      {.buffer = input},
                      VALUE_ARGUMENT(flops->steps),
                      VALUE_ARGUMENT(chain_constant)},
    };
    return flops->launch.kernel != NULL;
}

static bool reset(void *state, Bench *bench, GError **error) {
    return bench_poison(bench, ((const Flops *)state)->output, error);
}

static bool enqueue(void *state, Bench *bench, GError **error) {
    return bench_launch(bench, &((const Flops *)state)->launch, error);
}

static bool verify(void *state, Bench *bench, GError **error) {
    const Flops *flops = state;
    return pattern_check(bench, flops->output, flops->precision, flops->expected, error);
}

const Benchmark flops_benchmark = {
    .name = "flops",
    .version = 1,
    .summary = "Arithmetic speed, without tensor units",
    .unit = "GFLOP/s",
    .params = flops_params,
    .check = check,
    .work = work,
    .state_size = sizeof(Flops),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
