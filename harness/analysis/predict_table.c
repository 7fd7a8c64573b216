#include "analysis/predict_table.h"

bool predictions_create(Database *database, GError **error) {
    return database_script(
        database,
        "DROP TABLE IF EXISTS temp.predictions; CREATE TEMP TABLE predictions "
        "(source, target, known, nearest, benchmark, params, workload, "
        "conditions, backend, origin, amount, unit,"
        "  source_seconds, seconds, seconds_low, seconds_high, speedup, "
        "speedup_low, speedup_high, is_source_estimated, source_flags, fits_source,"
        "  bound, memory_share, arithmetic_share, obstacle, host_share, flags, "
        "actual_seconds, roofline_seconds, is_target_measured)",
        error);
}

Speedup speedup_over_known(const GpuModel *model, double seconds, const Estimate *estimate) {
    return (Speedup){model, seconds / estimate->seconds, seconds / estimate->high,
                     seconds / estimate->low, .fits = true};
}

json_t *known_names(const GPtrArray *known) {
    json_t *names = json_array();
    for (guint i = 0; i < known->len; i++)
        json_array_append_new(names, json_text(((const Observation *)known->pdata[i])->model->gpu));
    return names;
}

static void put_estimate(json_t *values, const PredictionRow *row) {
    const Estimate *result = &row->estimate;
    json_put(values, "seconds", json_real(result->seconds));
    json_put(values, "low", json_real(result->low));
    json_put(values, "high", json_real(result->high));
    json_put(values, "speedup", json_real(row->speedup.value));
    json_put(values, "speedup_low", json_real(row->speedup.low));
    json_put(values, "speedup_high", json_real(row->speedup.high));
    json_put(values, "bound", json_text(result->bound));
    if (row->example->observed.is_program) {
        json_put(values, "memory_share", json_real(result->memory_share));
        json_put(values, "arithmetic_share", json_real(result->arithmetic_share));
    }
}

bool predictions_add(Database *database, const PredictionRow *row, GError **error) {
    const Observation *nearest = row->known->pdata[row->estimate.nearest];
    g_autoptr(json_t) values = json_copy(row->example->row);
    json_put(values, "source", json_text(row->speedup.over->gpu));
    json_put(values, "target", json_text(row->target->gpu));
    json_put(values, "known", known_names(row->known));
    json_put(values, "nearest", json_text(nearest->model->gpu));
    json_put(values, "is_source_estimated", json_boolean(row->speedup.is_estimated));
    json_put(values, "source_flags", estimate_flags_to_json(row->speedup.flags));
    json_put(values, "is_target_measured", json_boolean(row->is_target_measured));
    json_put(values, "fits_source", json_boolean(row->speedup.fits));
    json_put(values, "obstacle", json_text(row->estimate.obstacle));
    json_put(values, "host_share", json_number_or_null(nearest->host_share));
    json_put(values, "flags", estimate_flags_to_json(row->estimate.flags));
    json_put(values, "actual", json_number_or_null(row->actual_seconds));
    json_put(values, "roofline", json_number_or_null(row->roofline_seconds));
    if (!row->estimate.obstacle)
        put_estimate(values, row);
    return database_run(
        database,
        "INSERT INTO temp.predictions VALUES (:source, :target, :known, :nearest, "
        ":benchmark, :params, :workload, :conditions, :backend,"
        "  :origin, :amount, :unit, :seconds * :speedup, :seconds, :low, :high, "
        ":speedup, :speedup_low, :speedup_high, :is_source_estimated, :source_flags, :fits_source,"
        "  :bound, :memory_share, :arithmetic_share, :obstacle, :host_share, "
        ":flags, :actual, :roofline, :is_target_measured)",
        values, NULL, error);
}
