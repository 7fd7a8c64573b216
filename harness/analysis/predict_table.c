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

bool predictions_add(Database *database, const Known *known, const Card *target,
                     const char *precision, const Known *actual, GError **error) {
    const Estimate result = estimate(&known->seen, target, precision);
    g_autoptr(json_t) values = json_copy(known->row);
    put(values, "target", json_text(target->gpu));
    put(values, "source_seconds", json_real(known->seen.seconds));
    put(values, "obstacle", json_text(result.obstacle));
    put(values, "host_share", json_known_number(known->seen.host_share));
    put(values, "flags", cautions_to_json(result.cautions));
    put(values, "actual",
        json_known_number(actual ? actual->seen.seconds * actual->to_nominal / known->to_nominal
                                 : 0));
    if (!result.obstacle) {
        put(values, "seconds", json_real(result.seconds));
        put(values, "low", json_real(result.low));
        put(values, "high", json_real(result.high));
        put(values, "bound", json_text(result.bound));
    }
    return database_run(database,
                        "INSERT INTO temp.predictions VALUES (:card, :target, :benchmark, :params, "
                        ":workload, :conditions, :backend,"
                        "  :origin, :amount, :unit, :source_seconds, :seconds, :low, :high, "
                        ":bound, :obstacle, :host_share, :flags, :actual)",
                        values, NULL, error);
}
