#include "analysis/predict_table.h"

bool predictions_create(Database *database, GError **error) {
    return database_script(database,
                           "DROP TABLE IF EXISTS temp.predictions; CREATE TEMP TABLE predictions "
                           "(source, target, benchmark, params,"
                           "  workload, conditions, backend, origin, amount, unit, source_seconds, "
                           "seconds, seconds_low, seconds_high,"
                           "  bound, obstacle, host_share, flags, actual_seconds)",
                           error);
}

bool predictions_add(Database *database, const Measurement *measurement, const GpuModel *target,
                     const char *precision, const Measurement *actual, GError **error) {
    const Estimate result = estimate(&measurement->observed, target, precision);
    g_autoptr(json_t) values = json_copy(measurement->row);
    json_put(values, "target", json_text(target->gpu));
    json_put(values, "source_seconds", json_real(measurement->observed.seconds));
    json_put(values, "obstacle", json_text(result.skip_reason));
    json_put(values, "host_share", json_number_or_null(measurement->observed.host_share));
    json_put(values, "flags", estimate_flags_to_json(result.flags));
    json_put(values, "actual",
             json_number_or_null(actual ? actual->observed.seconds * actual->to_nominal /
                                              measurement->to_nominal
                                        : 0));
    if (!result.skip_reason) {
        json_put(values, "seconds", json_real(result.seconds));
        json_put(values, "low", json_real(result.low));
        json_put(values, "high", json_real(result.high));
        json_put(values, "bound", json_text(result.bound));
    }
    return database_run(database,
                        "INSERT INTO temp.predictions VALUES (:card, :target, :benchmark, :params, "
                        ":workload, :conditions, :backend,"
                        "  :origin, :amount, :unit, :source_seconds, :seconds, :low, :high, "
                        ":bound, :obstacle, :host_share, :flags, :actual)",
                        values, NULL, error);
}
