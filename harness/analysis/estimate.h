// The prediction model, which estimates a workload's time on one GPU model from its time on
// another. docs/predict.md explains the method.
#pragma once

#include "analysis/gpu_model.h"

// The share of the memory's theoretical bandwidth that GPUs reach: the median of 45 published
// measurements.
#define USUAL_MEMORY_SHARE 0.84

// What was observed of one case on one GPU model.
typedef struct {
    const GpuModel *model;
    WorkModel work;
    double seconds;
    // The part of `seconds` that even the smallest workload of this kind takes.
    double fixed_seconds;
    // The real time divided by ideal_seconds(), for large workloads of this kind.
    double usual_excess;
    bool is_program; // an external program, whose flops and bytes are unknown
    // The rate is above the GPU's limit, or the host's clock contradicts the device's timer.
    bool is_doubtful;
    // A program took `slowed_seconds` when it had only `host_share` of the host's CPU. Both are 0
    // if that was not measured.
    double host_share, slowed_seconds;
} Observation;

typedef enum {
    ESTIMATE_DISTANT = 1 << 0,      // the GPU models are many years apart
    ESTIMATE_UNCALIBRATED = 1 << 1, // the intervals were calibrated on other architectures
    ESTIMATE_DOES_NOT_FIT = 1 << 2,
    ESTIMATE_OTHER_LIBRARY = 1 << 3, // the target is from another vendor
    ESTIMATE_UNKNOWN_CACHE = 1 << 4,
    ESTIMATE_DOUBTFUL = 1 << 5,
    ESTIMATE_SOME_FAILED = 1 << 6,
    ESTIMATE_CONTENTION = 1 << 7, // a server's GPUs may share a link, and were not measured at once
} EstimateFlag;

typedef struct {
    const char *skip_reason;   // why there is no estimate, or NULL
    double seconds, low, high; // an 80% interval; for a program, the whole possible range
    const char *bound;         // arithmetic, memory, cache, link, host or unknown
    unsigned flags;
} Estimate;

// Returns the time that the GPU model's peak rates allow, without fixed costs. Returns NaN if a
// peak rate that the work needs is unknown.
double ideal_seconds(const WorkModel *work, const GpuModel *model);

// Estimates the time of the observed case on `target`. `precision` names the arithmetic that a
// program uses, such as "fp64", or is NULL.
Estimate estimate(const Observation *observed, const GpuModel *target, const char *precision);

// Returns the target's peak arithmetic rate divided by the source's. `precision` is one of
// precision_choices.
double arithmetic_ratio(const GpuModel *source, const GpuModel *target, const char *precision);
extern const Param precision_choices;

unsigned estimate_flags_between(const GpuModel *source, const GpuModel *target);
json_t *estimate_flags_to_json(unsigned flags);
