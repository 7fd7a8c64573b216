// What the benchmarks that call an FFT library have in common.
#pragma once

#include "api/benchmark.h"

extern const char *const fft_library_names[];

#define FFT_LIBRARY_PARAM                                                                          \
    {                                                                                              \
        "library", PARAM_CHOICE, .excluded_from_key = true, .default_value = "auto",               \
                                 .choices = fft_library_names,                                     \
                                 .help = "auto is cuFFT under CUDA, otherwise VkFFT"               \
    }

bool fft_check_size(const Shape *shape, uint64_t batch, GError **error);

// How often a library goes through a grid: once for each axis, and more for one that is too long
// for a multiprocessor's own memory.
double fft_passes(const Shape *shape);

void fft_resolve_library(Value *library, const Target *target);
const FftLibrary *fft_find_library(const Backend *backend, const Value *library, GError **error);

// The time that it takes is the metric plan_seconds.
FftPlan *fft_plan(BenchContext *bench, const FftLibrary *library, const FftProblem *problem,
                  GError **error);
