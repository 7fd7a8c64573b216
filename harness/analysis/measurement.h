// One case as it was measured on one GPU model, over all devices of that model.
#pragma once

#include "analysis/estimate.h"

typedef struct {
    // With card, benchmark, params, workload_key, workload, backend, tool (back end and library),
    // conditions, origin, unit and devices.
    json_t *row;
    const Benchmark *benchmark;
    Observation observed;
    double low, high;  // seconds at 95%; equal to the time where there is no interval
    double amount;     // of an operation, in the unit
    double to_nominal; // times the seconds: those of an operation that is as large on every card
    int members;       // devices that ran at once
    bool is_plain;     // its conditions take nothing from the card or the host
} Measurement;

static inline const char *measurement_string(const Measurement *measurement, const char *key) {
    return json_text_at(measurement->row, key);
}

// Can the model start from it?
static inline bool measurement_is_basis(const Measurement *measurement) {
    return measurement->is_plain && measurement->members == 1;
}

static inline bool measurement_is_measured(const Measurement *measurement) {
    return g_str_equal(measurement_string(measurement, "origin"), "measured");
}
