// Loads the database's results in the form that the prediction model needs: one Measurement for
// each case on each GPU model.
#pragma once

#include "analysis/measurement.h"
#include "store/database.h"

typedef struct {
    json_t *catalogue, *rows;
    // Each key is a GPU model's name, a tab, and the key of a workload that failed on it.
    json_t *failures;
    GHashTable *models, *data_sheets; // GpuModel by name
    GPtrArray *items;                 // of Measurement
    GHashTable *by_workload;          // an array of Measurement pointers for each workload key
    GArray *reference_results;        // NULL until reference_results() has read them
} MeasurementSet;

// Loads the selected results. A device that is not in the catalogue gets the peak rates that its
// driver reported, or else the peak rates that were measured.
MeasurementSet *measurement_set_load(Database *database, GError **error);
void measurement_set_free(MeasurementSet *measurements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasurementSet, measurement_set_free)

// Finds a GPU model in the catalogue, or a device in the database. An unknown name is ERROR_INPUT.
const GpuModel *measurement_set_model(MeasurementSet *measurements, const char *name,
                                      GError **error);

// As measurement_set_model(), but a GPU model of the catalogue has its data sheet's values, even if
// it was measured in a narrow PCIe slot or with less power.
const GpuModel *measurement_set_data_sheet(MeasurementSet *measurements, const char *name,
                                           GError **error);

// Adds a row that has the columns of the database's measurements. Returns NULL for a benchmark or
// parameter that this release does not know.
Measurement *measurement_set_add(MeasurementSet *measurements, json_t *row, const GpuModel *model);

static inline const Measurement *measurement_at(const MeasurementSet *measurements, guint index) {
    return measurements->items->pdata[index];
}

// Returns the measurements of one workload, or NULL if there are none.
static inline const GPtrArray *measurement_set_for_workload(const MeasurementSet *measurements,
                                                            const char *workload_key) {
    return g_hash_table_lookup(measurements->by_workload, workload_key);
}
