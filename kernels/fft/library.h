// Holds the code shared by the benchmarks that call an FFT library.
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

// Returns how many passes a library makes over a grid: one for each axis, and more for an axis that
// is too long for a multiprocessor's own memory.
double fft_passes(const Shape *shape);

void fft_resolve_library(Value *library, const Target *target);
const FftLibrary *fft_find_library(const Backend *backend, const Value *library, GError **error);
const FftLibrary *fft_default_library(const Backend *backend, GError **error);

// Makes the plan, and records the time taken as the metric plan_seconds.
FftPlan *fft_plan(BenchContext *bench, const FftLibrary *library, const FftProblem *problem,
                  GError **error);
