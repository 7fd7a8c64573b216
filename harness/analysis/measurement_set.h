// Loads the database's results in the form that the prediction model needs: one Measurement for
// each case on each GPU model.
#pragma once

#include "analysis/measurement.h"
#include "store/database.h"

typedef struct {
    json_t *catalogue, *rows;
    // Each key is a GPU model's name, a tab, and the key of a workload that failed on it.
    json_t *failures;
    GHashTable *models; // GpuModel by name
    GArray *items;
    GHashTable *by_workload; // an array of Measurement pointers for each workload key
} MeasurementSet;

// Loads the selected results. A device that is not in the catalogue gets the peak rates that its
// driver reported, or else the peak rates that were measured.
MeasurementSet *measurement_set_load(Database *database, GError **error);
void measurement_set_free(MeasurementSet *measurements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasurementSet, measurement_set_free)

// Finds a GPU model in the catalogue, or a device in the database. An unknown name is ERROR_INPUT.
const GpuModel *measurement_set_model(MeasurementSet *measurements, const char *name,
                                      GError **error);

static inline const Measurement *measurement_at(const MeasurementSet *measurements, guint index) {
    return &g_array_index(measurements->items, Measurement, index);
}

// Returns the measurements of one workload, or NULL if there are none.
static inline const GPtrArray *measurement_set_for_workload(const MeasurementSet *measurements,
                                                            const char *workload_key) {
    return g_hash_table_lookup(measurements->by_workload, workload_key);
}
