// The database's figures as the model needs them: one for each case on each model of card.
#pragma once

#include "analysis/estimate.h"
#include "store/database.h"

typedef struct {
    // With card, benchmark, params, workload_key, workload, backend, tool (back end and library),
    // conditions, origin, unit and devices.
    json_t *row;
    const Benchmark *benchmark;
    Observation seen;
    double low, high;  // seconds at 95%; equal to the time where there is no interval
    double amount;     // of an operation, in the unit
    double to_nominal; // times the seconds: those of an operation that is as large on every card
    int members;       // devices that ran at once
    bool is_plain;     // its conditions take nothing from the card or the host
} Measurement;

typedef struct {
    json_t *catalogue, *rows;
    json_t *failures;  // its keys are a card's name, a tab and a workload key
    GHashTable *cards; // by name
    GArray *measurement;
    GHashTable *works; // those of each workload key
} MeasurementSet;

// Of what the views show. A device that the catalogue lacks gets the peaks that its driver gave,
// or else those that were measured.
MeasurementSet *measurements_load(Database *database, GError **error);
void measurements_free(MeasurementSet *measurements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasurementSet, measurements_free)

// A card of the catalogue, or a device of the database. An unknown name is ERROR_INPUT.
const GpuModel *measurements_model(MeasurementSet *measurements, const char *name, GError **error);

static inline const Measurement *measurement_at(const MeasurementSet *measurements, guint index) {
    return &g_array_index(measurements->measurement, Measurement, index);
}

// An array of Measurement, or NULL.
static inline const GPtrArray *measurements_of_work(const MeasurementSet *measurements,
                                                    const char *workload_key) {
    return g_hash_table_lookup(measurements->works, workload_key);
}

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
