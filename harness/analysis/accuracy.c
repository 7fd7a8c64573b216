#include "analysis/accuracy.h"

#include "analysis/predict_table.h"

static bool is_same_on_another_model(const Measurement *measurement, const Measurement *other) {
    return measurement_is_basis(measurement) && measurement_is_basis(other) &&
           measurement->observed.model != other->observed.model &&
           g_str_equal(measurement_string(measurement, "tool"),
                       measurement_string(other, "tool")) &&
           g_str_equal(measurement_string(measurement, "conditions"),
                       measurement_string(other, "conditions"));
}

static bool add_pairs(Database *database, const MeasurementSet *measurements, GError **error) {
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        const GPtrArray *others = measurement_set_for_workload(
            measurements, measurement_string(measurement, "workload_key"));
        for (guint o = 0; o < others->len; o++) {
            const Measurement *other = others->pdata[o];
            if (is_same_on_another_model(measurement, other) &&
                !predictions_add(database, measurement, other->observed.model, NULL, other, error))
                return false;
        }
    }
    return true;
}

bool accuracy_prepare(Database *database, const Report *report, GError **error) {
    if (!report_needs(report, "predictions"))
        return true;
    g_autoptr(MeasurementSet) measurements = measurement_set_load(database, error);
    return measurements && predictions_create(database, error) &&
           add_pairs(database, measurements, error);
}
