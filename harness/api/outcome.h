// Defines the options for measuring a case, and the outcome that a worker returns.
#pragma once

#include "base/json.h"

enum { MAX_SAMPLES = 1000, MAX_METRICS = 48, MAX_FACTS = 16 };
enum { MAX_OUTPUT_BYTES = 16 << 10 };

typedef struct {
    double max_time;  // seconds of sampling
    double target_ci; // a share of the median
    int min_samples;
    double timeout; // seconds for the whole case
} MeasureOptions;

extern const Field measure_fields[];

// A short timeout cuts max_time, to leave room for setting up and verifying.
static inline double measure_sampling_time(const MeasureOptions *measure) {
    return MIN(measure->max_time, measure->timeout / 2);
}

// Returns the length of one sample. It is at least a thousand times the resolution of a device's
// timer. A case with little time gets shorter samples, so that it still has enough of them.
static inline double measure_sample_time(const MeasureOptions *measure) {
    enum { MOST_SAMPLES_IN_MAX_TIME = 400, USUAL_SAMPLES_IN_MAX_TIME = 100 };
    const double available = measure_sampling_time(measure);
    return MAX(available / MOST_SAMPLES_IN_MAX_TIME,
               CLAMP(available / USUAL_SAMPLES_IN_MAX_TIME, 1e-3, 2e-3));
}

typedef enum {
    STATUS_OK,
    STATUS_SKIPPED,
    STATUS_WRONG,
    STATUS_ERROR,
    STATUS_CRASHED,
    STATUS_TIMEOUT,
} Status;

extern const char *const status_names[];

static inline bool status_is_failure(Status status) {
    return status != STATUS_OK && status != STATUS_SKIPPED;
}

// Why a case is not ok. The first two causes are those of failures, and the next three those of
// skips. The last is for both: a failure that no one member is shown to have caused, or a skip
// because another member failed.
typedef enum {
    CAUSE_DEVICE,
    CAUSE_SETUP,
    CAUSE_UNSUPPORTED,
    CAUSE_TOO_LARGE,
    CAUSE_UNAVAILABLE,
    CAUSE_GROUP,
} Cause;

extern const char *const cause_names[];

typedef struct {
    char name[32];
    double value;
    char unit[32];
    bool is_evidence;
} Metric;

// A named text about a result, as a Metric is a named number.
typedef struct {
    char name[32];
    char value[1024];
    bool is_evidence;
} Fact;

typedef struct {
    Status status;
    Cause cause; // has no meaning if the status is ok
    char reason[1024];
    char stopped[16];                // why sampling ended
    char flags[128];                 // space-separated flags that only the worker can detect
    int compute_units;               // the number that `sm_share` gave, or 0
    int link_generation, link_width; // under load, or 0
    double wall_seconds;             // the median time of one operation, by the host's clock
    // When the device was kept busy, and when it was sampled, by clock_now().
    double load_start, load_end;
    double sampling_start, sampling_end;
    size_t sample_count, metric_count, fact_count;
    double samples[MAX_SAMPLES]; // seconds per operation
    Metric metrics[MAX_METRICS];
    Fact facts[MAX_FACTS];
    char output[MAX_OUTPUT_BYTES + 1]; // the end of what a program printed in its last run
} Outcome;

// Adding an existing name replaces its value. A metric that is not finite, or an empty fact, is
// left out.
void outcome_add_metric(Outcome *outcome, const char *name, double value, const char *unit);
void outcome_add_fact(Outcome *outcome, const char *name, const char *value);

// These two add what explains a wrong answer, which stays when the case fails.
void outcome_add_evidence_metric(Outcome *outcome, const char *name, double value,
                                 const char *unit);
void outcome_add_evidence_fact(Outcome *outcome, const char *name, const char *value);

void outcome_add_flag(Outcome *outcome, const char *flag);

// Adds the errors that a card's sensors counted, which are as in a SensorLog and may be NULL.
void outcome_add_errors(Outcome *outcome, json_t *errors);

// Both functions take the status and the cause from the kind of error. They drop the samples,
// because a case that is not ok has no rate, and the metrics and facts that are not evidence.
void outcome_fail(Outcome *outcome, ErrorKind kind, const char *reason);
void outcome_fail_with(Outcome *outcome, const GError *error);

// Fails or skips a case that its worker has already reported, for a cause outside that worker. The
// metrics, the facts and the flag `gpu_lost` stay, because they hold what the card's sensors found.
void outcome_overrule(Outcome *outcome, ErrorKind kind, const char *reason);
