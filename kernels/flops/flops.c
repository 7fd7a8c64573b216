// Arithmetic speed, in chains of fused multiply-adds.
#include "api/benchmark.h"
#include "flops/chain.h"

#include <math.h>

enum { INTENSITY, PRECISION };

static const Param flops_params[] = {
    [INTENSITY] = {"intensity", PARAM_NUMBER, .default_value = "max", CHOICES("max"),
                   .help = "Flops for each byte read or written; max is arithmetic only"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp32", .choices = precision_names,
                   .help = "The type of the arithmetic"},
    {0},
};

enum { STEPS_AT_MAX = 16384 };

typedef struct {
    Chains chains;
    Buffer *output;
    Launch launch;
} Flops;

static double steps_for(const Value *params) {
    const double intensity = params[INTENSITY].real;
    return intensity > 0 ? chain_steps(intensity, (Precision)params[PRECISION].whole)
                         : STEPS_AT_MAX;
}

static bool check(const Value *params, GError **error) {
    return chain_check_intensity(params[INTENSITY].real, (Precision)params[PRECISION].whole, error);
}

// Devices differ ten-thousandfold, so the array follows the device: enough work for milliseconds,
// in equal parts for the compute units, and no more data than it takes to defeat the cache.
static size_t groups_for(const Value *params, const DeviceInfo *device) {
    const double units = MAX(device->compute_units, 1);
    const double width = (double)real_size((Precision)params[PRECISION].whole);
    const double flops_per_unit = device_is_cpu(device) ? 1e8 : 2e9;
    const double for_time =
        flops_per_unit / (2 * steps_for(params) * CHAIN_BYTES_PER_GROUP / width);
    const double array_bytes =
        fmin(fmax(8 * (double)device->cache_bytes, 0x1p28), (double)device->memory_bytes / 8);
    return (size_t)(units * ceil(fmin(for_time, array_bytes / CHAIN_BYTES_PER_GROUP / units)));
}

static WorkModel work(const Value *params, const DeviceInfo *device) {
    const Precision precision = (Precision)params[PRECISION].whole;
    const double size = (double)groups_for(params, device) * CHAIN_BYTES_PER_GROUP;
    const double flops = 2 * steps_for(params) * size / (double)real_size(precision);
    const double traffic = params[INTENSITY].real > 0 ? 2 * size : 0;
    return (WorkModel){.amount = flops,
                       .flops = flops,
                       .memory_bytes = traffic,
                       .device_space = 2 * size,
                       .footprint = traffic,
                       .precision = precision};
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Flops *flops = state;
    flops->chains = (Chains){(Precision)params[PRECISION].whole, (uint32_t)steps_for(params)};
    const size_t size = groups_for(params, bench->device) * CHAIN_BYTES_PER_GROUP;
    if (!chains_prepare(&flops->chains, bench, error))
        return false;
    const Buffer *input = pattern_allocate(bench, MEMORY_DEVICE, size, flops->chains.starts, error);
    if (!input || !(flops->output = bench_allocate(bench, MEMORY_DEVICE, size, error)))
        return false;
    flops->launch = chains_launch(&flops->chains, flops->output, input);
    return true;
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return bench_poison(bench, ((const Flops *)state)->output, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return bench_launch(bench, &((const Flops *)state)->launch, error);
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    const Flops *flops = state;
    return pattern_check(bench, flops->output, flops->chains.precision, flops->chains.ends, error);
}

const Benchmark flops_benchmark = {
    .name = "flops",
    .version = 1,
    .summary = "Arithmetic speed, without tensor units",
    .unit = "GFLOP/s",
    .unit_size = 1e9,
    .params = flops_params,
    .check = check,
    .work = work,
    .state_size = sizeof(Flops),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
