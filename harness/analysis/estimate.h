// The model: the time of some work on one card, from its time on another. docs/predict.md explains
// it.
#pragma once

#include "analysis/gpu_model.h"

// The share of the memory's pin rate that cards reach: the median of 45 published measurements.
#define USUAL_MEMORY_SHARE 0.84

// What is known of one case on one card.
typedef struct {
    const GpuModel *model;
    WorkModel work;
    double seconds;
    double fixed_seconds; // of those, what the smallest work of its kind takes too
    double usual_excess;  // how many times longer than ideal_seconds() large work of its kind takes
    bool is_program;      // whose work is not known
    bool is_doubtful;     // past the card's limit, or by a timer that the host's clock contradicts
    double host_share, slowed_seconds; // a program's time with that share of the host, or 0
} Observation;

typedef enum {
    ESTIMATE_DISTANT = 1 << 0,      // the cards are many years apart
    ESTIMATE_UNCALIBRATED = 1 << 1, // the target is unlike those that the intervals were set on
    ESTIMATE_DOES_NOT_FIT = 1 << 2,
    ESTIMATE_OTHER_LIBRARY = 1 << 3, // the target is another vendor's
    ESTIMATE_UNKNOWN_CACHE = 1 << 4,
    ESTIMATE_DOUBTFUL = 1 << 5,
    ESTIMATE_SOME_FAILED = 1 << 6,
    ESTIMATE_CONTENTION = 1 << 7, // a server's GPUs may share a link, and were not measured at once
} EstimateFlag;

typedef struct {
    const char *skip_reason;   // why there is no estimate, or NULL
    double seconds, low, high; // the interval is 80%, or a program's whole range
    const char *bound;         // arithmetic, memory, cache, link, host or unknown
    unsigned flags;
} Estimate;

// Without fixed costs, and with nothing but the card's limits in the way. NaN if one is not known.
double ideal_seconds(const WorkModel *work, const GpuModel *model);

// `precision` names the arithmetic of a program, as in "fp64", or is NULL.
Estimate estimate(const Observation *observed, const GpuModel *target, const char *precision);

// The target's arithmetic over the source's at that precision, which is one of precision_choices.
double arithmetic_ratio(const GpuModel *source, const GpuModel *target, const char *precision);
extern const Param precision_choices;

unsigned estimate_flags_between(const GpuModel *source, const GpuModel *target);
json_t *estimate_flags_to_json(unsigned flags);
