// The database's figures as the model needs them: one for each case on each model of card.
#pragma once

#include "analysis/measurement.h"
#include "store/database.h"

typedef struct {
    json_t *catalogue, *rows;
    json_t *failures;   // its keys are a card's name, a tab and a workload key
    GHashTable *models; // by name
    GArray *items;
    GHashTable *by_workload; // those of each workload key
} MeasurementSet;

// Of what the views show. A device that the catalogue lacks gets the peaks that its driver gave,
// or else those that were measured.
MeasurementSet *measurement_set_load(Database *database, GError **error);
void measurement_set_free(MeasurementSet *measurements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasurementSet, measurement_set_free)

// A card of the catalogue, or a device of the database. An unknown name is ERROR_INPUT.
const GpuModel *measurement_set_model(MeasurementSet *measurements, const char *name,
                                      GError **error);

static inline const Measurement *measurement_at(const MeasurementSet *measurements, guint index) {
    return &g_array_index(measurements->items, Measurement, index);
}

// An array of Measurement, or NULL.
static inline const GPtrArray *measurement_set_for_workload(const MeasurementSet *measurements,
                                                            const char *workload_key) {
    return g_hash_table_lookup(measurements->by_workload, workload_key);
}
