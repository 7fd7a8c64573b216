// Defines a Measurement: the results of one case on one GPU model, averaged over all devices of
// that model.
#pragma once

#include "analysis/estimate.h"

typedef struct {
    // The SQL row, with the columns card (the GPU model's name), benchmark, params, workload_key,
    // workload, backend, tool (back end and library), conditions, origin, unit and devices.
    json_t *row;
    const Benchmark *benchmark;
    Observation observed;
    double low, high; // the 95% interval in seconds; both equal the time if there is none
    double amount;    // the work of one operation, in the benchmark's unit
    // Multiplying the seconds by this factor gives the time of an operation that has the same size
    // on every GPU.
    double to_nominal;
    int members;   // how many devices ran at once
    bool is_plain; // true if no condition took resources from the GPU or the host
} Measurement;

static inline const char *measurement_string(const Measurement *measurement, const char *key) {
    return json_text_at(measurement->row, key);
}

// Returns the parameters as a new object.
static inline json_t *measurement_params(const Measurement *measurement) {
    return json_loads(measurement_string(measurement, "params"), 0, NULL);
}

// Returns true if a prediction can start from this measurement.
static inline bool measurement_is_basis(const Measurement *measurement) {
    return measurement->is_plain && measurement->members == 1;
}

static inline bool measurement_is_measured(const Measurement *measurement) {
    return g_str_equal(measurement_string(measurement, "origin"), "measured");
}

static inline bool measurement_is_reference(const Measurement *measurement) {
    return measurement->observed.is_reference;
}
