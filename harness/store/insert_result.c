// Writes one result, with its case, samples and metrics.
#include "store/insert.h"

bool record_setup(Database *database, const json_t *values, int64_t *row, GError **error) {
#define COLUMNS "benchmark, params, workload_key, conditions, backend, measure, unit"
#define VALUES ":benchmark, :params, :key, :conditions, :backend, :measure, :unit"
    return database_run(database, "SELECT id FROM setup WHERE (" COLUMNS ") = (" VALUES ")", values,
                        row, error) &&
           (*row > 0 || database_insert(database,
                                        "INSERT INTO setup (" COLUMNS
                                        ", changed_conditions) VALUES (" VALUES ", :changed)",
                                        values, row, error));
}

static bool find_or_add_setup(Database *database, const ResultRecord *result, int64_t *row,
                              GError **error) {
    const Benchmark *benchmark = result->benchmark;
    g_autofree char *key = workload_key(benchmark, result->params);
    g_autoptr(json_t) values = json_object();
    json_put(values, "benchmark", json_text(benchmark->name));
    json_put(values, "params", params_to_json(benchmark->params, result->params));
    json_put(values, "key", json_text(key));
    json_put(values, "conditions", params_to_json(condition_params, result->conditions));
    json_put(values, "changed", conditions_changed(result->conditions));
    json_put(values, "backend", json_text(result->backend));
    json_put(values, "measure", fields_to_json(measure_fields, result->measure));
    json_put(values, "unit", json_text(result->unit));
    return record_setup(database, values, row, error);
}

static json_t *facts_to_json(const Outcome *outcome) {
    json_t *facts = outcome->fact_count ? json_object() : json_null();
    for (size_t i = 0; i < outcome->fact_count; i++)
        json_put(facts, outcome->facts[i].name, json_text(outcome->facts[i].value));
    return facts;
}

// A link slows down when it is idle, so only its best counts.
static bool note_link(Database *database, const ResultRecord *result, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{sI si si}", "device", (json_int_t)result->device, "generation",
                  result->outcome->link_generation, "width", result->outcome->link_width);
    return !result->outcome->link_width ||
           database_run(
               database,
               "UPDATE device SET (loaded_generation, loaded_width) = (:generation, :width) "
               "WHERE id = :device AND (:generation, :width) >"
               "  (coalesce(loaded_generation, 0), coalesce(loaded_width, 0))",
               values, NULL, error);
}

static bool add_output(Database *database, int64_t result, const Outcome *outcome, GError **error) {
    if (!outcome->output[0])
        return true;
    g_autoptr(json_t) values =
        json_pack("{sI so}", "result", (json_int_t)result, "text", json_text(outcome->output));
    return database_run(database, "INSERT INTO output (result, text) VALUES (:result, :text)",
                        values, NULL, error);
}

static bool add_port_counts(Database *database, int64_t row, const ResultRecord *result,
                            GError **error) {
    const char *port = NULL;
    json_t *counts = NULL;
    json_object_foreach (result->port_counts, port, counts) {
        g_autoptr(json_t) values = json_pack("{sI sI so}", "device", (json_int_t)result->device,
                                             "result", (json_int_t)row, "port", json_text(port));
        json_object_update(values, counts);
        if (!database_run(
                database,
                "INSERT INTO port_count SELECT host, :result, :port, :seconds,"
                "  :sent_bytes, :ip_bytes, :errors, :link_downs FROM device WHERE id = :device",
                values, NULL, error))
            return false;
    }
    return true;
}

static bool add_details(Database *database, int64_t result, const Outcome *outcome,
                        GError **error) {
    for (size_t i = 0; i < outcome->metric_count; i++) {
        const Metric *metric = &outcome->metrics[i];
        g_autoptr(json_t) values = json_pack("{sI so sf so}", "result", (json_int_t)result, "name",
                                             json_text(metric->name), "value", metric->value,
                                             "unit", json_text(metric->unit));
        if (!database_run(database,
                          "INSERT INTO metric (result, name, value, unit) "
                          "VALUES (:result, :name, :value, :unit)",
                          values, NULL, error))
            return false;
    }
    if (outcome->status != STATUS_OK)
        return true;
    json_t *seconds = json_array();
    for (size_t i = 0; i < outcome->sample_count; i++)
        json_array_append_new(seconds, json_real(outcome->samples[i]));
    g_autoptr(json_t) values =
        json_pack("{sI so}", "result", (json_int_t)result, "seconds", seconds);
    return database_run(database, "INSERT INTO timing (result, seconds) VALUES (:result, :seconds)",
                        values, NULL, error);
}

// A sensor log holds the error counts only until the result's metrics do. If ranks share a device,
// only the first one stores the counts.
static bool put_sensor_log(Database *database, const ResultRecord *result, int64_t setup,
                           GError **error) {
    const SensorLog *log = result->sensors;
    if (!log || !(log->readings || sensor_log_has_errors(log)))
        return true;
    const bool has_errors = !result->outcome && result->slot == 0 && sensor_log_has_errors(log);
    g_autoptr(json_t) values = json_pack(
        "{ss sI sI sO? sO?}", "uuid", result->uuid, "device", (json_int_t)result->device, "setup",
        (json_int_t)setup, "readings", log->readings, "errors", has_errors ? log->errors : NULL);
    return database_run(
        database,
        "INSERT INTO sensor_log (uuid, device, setup, measured_at, revision, readings, errors) "
        "VALUES (:uuid, :device, :setup, " NOW ", 1, coalesce(:readings, '[]'), :errors) "
        "ON CONFLICT (uuid) DO UPDATE SET (measured_at, revision, readings, errors) ="
        "  (excluded.measured_at, revision + 1, excluded.readings, excluded.errors)",
        values, NULL, error);
}

bool record_sensors_so_far(Database *database, const ResultRecord *result, GError **error) {
    int64_t setup = 0;
    return find_or_add_setup(database, result, &setup, error) &&
           put_sensor_log(database, result, setup, error);
}

bool record_result(Database *database, const ResultRecord *result, GError **error) {
    int64_t setup = 0, row = 0;
    if (!find_or_add_setup(database, result, &setup, error))
        return false;
    const Outcome *outcome = result->outcome;
    const bool ok = outcome->status == STATUS_OK;
    g_autofree char *uuid = result->uuid ? g_strdup(result->uuid) : g_uuid_string_random();
    g_autoptr(json_t) values = json_object();
    json_put(values, "uuid", json_text(uuid));
    json_put(values, "device", json_integer(result->device));
    json_put(values, "setup", json_integer(setup));
    json_put(values, "case_digest", json_integer(result->case_digest));
    json_put(values, "group_size", json_integer(result->group_size));
    json_put(values, "case_number", json_integer(result->case_number));
    json_put(values, "repeat", json_integer(result->repeat));
    json_put(values, "slot", json_integer(result->slot));
    json_put(values, "rank", json_integer(result->rank));
    json_put(values, "group_uuid", json_text(result->group_uuid));
    json_put(values, "status", json_text(status_names[outcome->status]));
    json_put(values, "samples", json_integer(ok ? (json_int_t)outcome->sample_count : 0));
    json_put(values, "flags", json_incref(result->flags));
    json_put(values, "facts", facts_to_json(outcome));
    json_put(values, "party", json_integer(result->group));
    json_put(values, "peer_device", json_integer(result->peer_device));
    if (ok) {
        json_put(values, "overlap", json_real(result->overlap));
        json_put(values, "seconds", json_real(result->seconds));
        json_put(values, "rate", json_real(result->rate));
        json_put(values, "rate_low", json_number_or_null(result->rate_low));
        json_put(values, "rate_high", json_number_or_null(result->rate_high));
        json_put(values, "stopped", json_text(outcome->stopped));
        json_put(values, "flops", json_real(result->flops));
        json_put(values, "bytes", json_real(result->bytes));
        json_put(values, "link_bytes", json_number_or_null(result->link_bytes));
        json_put(values, "peak_rate", json_real(result->peak_rate));
    } else {
        json_put(values, "reason", json_text(outcome->reason));
        json_put(values, "cause", json_text(cause_names[outcome->cause]));
    }
#define THE_WORK_ITEM                                                                              \
    "(device, case_digest, repeat, group_size, slot, party) ="                                     \
    "(:device, :case_digest, :repeat, :group_size, :slot, :party)"
    return database_run(database, "UPDATE result SET superseded = 1 WHERE " THE_WORK_ITEM, values,
                        NULL, error) &&
           database_insert(
               database,
               "INSERT INTO result (uuid, device, peer_device, setup, case_digest, case_number,"
               "  repeat, slot, rank, group_uuid, group_size, party, overlap, status, reason,"
               "  seconds, rate, rate_low, rate_high, samples, stopped, flops, bytes, peak_rate,"
               "  link_bytes, flags, facts, cause, measured_at, attempt) "
               "VALUES (:uuid, :device, nullif(:peer_device, 0), :setup, :case_digest,"
               "  :case_number, :repeat, :slot, :rank, :group_uuid, :group_size, :party, :overlap,"
               "  :status, :reason, :seconds, :rate, :rate_low, :rate_high, :samples, :stopped,"
               "  nullif(:flops, 0), nullif(:bytes, 0), nullif(:peak_rate, 0), :link_bytes, "
               ":flags, :facts, :cause," NOW
               ", (SELECT count(*) + 1 FROM result WHERE " THE_WORK_ITEM "))",
               values, &row, error) &&
           add_details(database, row, outcome, error) &&
           put_sensor_log(database, result, setup, error) &&
           add_output(database, row, outcome, error) &&
           add_port_counts(database, row, result, error) && note_link(database, result, error);
}
