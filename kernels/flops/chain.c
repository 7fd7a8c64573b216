#include "flops/chain.h"

#include <math.h>

enum { PERIOD_BYTES = 61 * PACK_BYTES }; // short, since the host follows each chain

static const float addend = -1.99F;

bool chain_check_intensity(double intensity, Precision precision, GError **error) {
    const double steps = chain_steps(intensity, precision);
    if (intensity > CHAIN_HIGHEST_INTENSITY)
        return FAIL(error, ERROR_INPUT, "intensity is at most %d", CHAIN_HIGHEST_INTENSITY);
    return steps == floor(steps) ||
           FAIL(error, ERROR_INPUT,
                "intensity must be a multiple of %g, one multiply-add an element",
                intensity / steps);
}

// Step by step over all chains, which lets the host's processor overlap them.
static void follow(const Chains *chains) {
    float *narrow = chains->ends->host;
    double *wide = chains->ends->host;
    for (uint32_t step = 0; step < chains->steps; step++) {
        for (size_t i = 0; i < PERIOD_BYTES / real_size(chains->precision); i++) {
            if (chains->precision == FP64)
                wide[i] = fma(wide[i], wide[i], addend);
            else
                narrow[i] = fmaf(narrow[i], narrow[i], addend);
        }
    }
}

bool chains_prepare(Chains *chains, BenchContext *bench, GError **error) {
    const Precision precision = chains->precision;
    Random random = {1};
    if (!(chains->starts = pattern_random(bench, precision, PERIOD_BYTES, &random, error)))
        return false;
    // Chains that start beyond 1.996 escape to infinity.
    for (size_t i = 0; i < PERIOD_BYTES / real_size(precision); i++)
        real_set(chains->starts->host, precision, i,
                 real_get(chains->starts->host, precision, i) / 2);
    if (!(chains->ends =
              pattern_allocate(bench, MEMORY_PAGEABLE, PERIOD_BYTES, chains->starts, error)))
        return false;
    follow(chains);
    chains->kernel = bench_load(bench, "flops", "flops_iterate", precision, error);
    return chains->kernel != NULL;
}

Launch chains_launch(const Chains *chains, const Buffer *out, const Buffer *in) {
    return (Launch){.kernel = chains->kernel,
                    .groups = out->size / CHAIN_BYTES_PER_GROUP,
                    .arguments = {{.buffer = out},
                                  {.buffer = in},
                                  VALUE_ARGUMENT(chains->steps),
                                  VALUE_ARGUMENT(addend)}};
}
