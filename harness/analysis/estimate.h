// The prediction model, which estimates a workload's time on one GPU model from its times on
// others. docs/predict-model.md explains the method.
//
// In each function, `known` holds the same workload on `count` different GPU models, at least one.
// The answer is for the size of known[0]'s work.
#pragma once

#include "analysis/ideal_time.h"
#include "analysis/program_mix.h"

#define DEVIATIONS_IN_80_PERCENT 1.2816

typedef enum {
    ESTIMATE_DISTANT = 1 << 0,      // the GPU models are many years apart
    ESTIMATE_UNCALIBRATED = 1 << 1, // no such estimate has been scored
    ESTIMATE_DOES_NOT_FIT = 1 << 2,
    ESTIMATE_OTHER_LIBRARY = 1 << 3, // the target is from another vendor
    ESTIMATE_UNKNOWN_CACHE = 1 << 4,
    ESTIMATE_DOUBTFUL = 1 << 5,
    ESTIMATE_SOME_FAILED = 1 << 6,
    ESTIMATE_CONTENTION = 1 << 7, // a server's GPUs may share a link, and were not measured at once
    ESTIMATE_FROM_CPU = 1 << 8,
    ESTIMATE_MEMORY_NOT_CHECKED = 1 << 9,
    ESTIMATE_POWER_LIMIT = 1 << 10,
    ESTIMATE_REFERENCE = 1 << 11,
    ESTIMATE_INTERPOLATED = 1 << 12,
} EstimateFlag;

typedef struct {
    const char *obstacle;      // why there is no estimate, or NULL
    double seconds, low, high; // an 80% interval
    const char *bound;         // arithmetic, memory, cache, link, host or unknown
    unsigned flags;
    size_t nearest; // the position in `known` of the card that counts most
    // For a program, the parts of the time that follow the memory and the arithmetic. The rest
    // follows neither.
    double memory_share, arithmetic_share;
} Estimate;

Estimate estimate(const Observation *const *known, size_t count, const GpuModel *target,
                  ProgramNeeds needs);

typedef struct {
    Estimate a, b;
    // If both have an estimate, the factor either side of the ratio of their times that makes an
    // 80% interval. Errors that the two estimates share cancel.
    double ratio_margin;
} EstimatePair;

EstimatePair estimate_pair(const Observation *const *known, size_t count, const GpuModel *a,
                           const GpuModel *b, ProgramNeeds needs);

// Lengthens an estimate that is shorter than `least`, the time at the target's peak. A card for
// desktops runs above its rated clock, so the interval may reach down to `least_with_boost`.
void estimate_hold_to_peak(Estimate *result, double least, double least_with_boost);

json_t *estimate_flags_to_json(unsigned flags);
