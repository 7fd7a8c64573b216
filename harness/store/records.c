#include "store/records.h"

#include "base/version.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%fZ', 'now')"

const Field host_fields[] = {FIELD(HostRecord, name),
                             FIELD(HostRecord, cpu),
                             FIELD(HostRecord, os),
                             FIELD(HostRecord, kernel),
                             FIELD(HostRecord, cores),
                             FIELD(HostRecord, memory_bytes),
                             {0}};

static void put(json_t *values, const char *name, json_t *value) {
    json_object_set_new(values, name, value);
}

bool record_run(Database *database, const RunRecord *run, int64_t *row, GError **error) {
    g_autoptr(json_t) values = json_object();
    put(values, "uuid", json_text(run->uuid));
    put(values, "job", json_text(run->job));
    put(values, "tags", json_incref(run->tags));
    put(values, "spec", json_text(run->spec));
    put(values, "overrides", json_incref(run->overrides));
    put(values, "ranks", json_integer(run->ranks));
    put(values, "nodes", json_integer(run->nodes));
    put(values, "planned", json_integer((json_int_t)run->planned));
    put(values, "slurm_job_id", json_text(run->slurm_job_id));
    put(values, "version", json_text(gpuvet_version));
    put(values, "libraries",
        json_pack("{so ss}", "mpi", json_text(run->mpi_version), "sqlite", sqlite3_libversion()));
    return database_insert(
        database,
        "INSERT INTO run (uuid, job, tags, spec, overrides, state, started, ranks, nodes, planned,"
        "  slurm_job_id, version, libraries) "
        "VALUES (:uuid, :job, :tags, :spec, :overrides, 'running', " NOW ", :ranks, :nodes,"
        "  :planned, :slurm_job_id, :version, :libraries)",
        values, row, error);
}

bool record_run_end(Database *database, int64_t run, bool complete, GError **error) {
    g_autoptr(json_t) values = json_pack("{sI ss}", "run", (json_int_t)run, "state",
                                         complete ? "complete" : "interrupted");
    return database_run(database,
                        "UPDATE run SET state = :state, finished = " NOW " WHERE id = :run", values,
                        NULL, error);
}

bool record_host(Database *database, int64_t run, const HostRecord *host, json_t *backends,
                 int64_t *row, GError **error) {
    g_autoptr(json_t) values = fields_to_json(host_fields, host);
    put(values, "run", json_integer(run));
    put(values, "backends", json_incref(backends));
    return database_insert(
        database,
        "INSERT INTO host (run, name, cpu, cores, memory_bytes, os, kernel, backends) "
        "VALUES (:run, :name, nullif(:cpu, ''), :cores, :memory_bytes, nullif(:os, ''), :kernel,"
        "  :backends)",
        values, row, error);
}

bool record_device(Database *database, int64_t host, const DeviceInfo *device, size_t position,
                   int64_t *row, GError **error) {
    g_autoptr(json_t) values = fields_to_json(device_fields, device);
    put(values, "host", json_integer(host));
    put(values, "position", json_integer((json_int_t)position));
    return database_insert(
        database,
        "INSERT INTO device (host, position, device_id, name, kind, vendor, driver, pci_address,"
        "  numa_node, compute_units, clock_mhz, memory_bytes, cache_bytes, peak_fp32, peak_fp64,"
        "  peak_memory, link_generation, link_width) "
        "VALUES (:host, :position, :id, :name, :kind, nullif(:vendor, ''), nullif(:driver, ''),"
        "  nullif(:pci_address, ''), nullif(:numa_node, -1), nullif(:compute_units, 0),"
        "  nullif(:clock_mhz, 0), nullif(:memory_bytes, 0), nullif(:cache_bytes, 0),"
        "  nullif(:peak_fp32, 0), nullif(:peak_fp64, 0), nullif(:peak_memory, 0),"
        "  nullif(:link_generation, 0), nullif(:link_width, 0))",
        values, row, error);
}

bool record_problem(Database *database, int64_t run, const char *host, const char *message,
                    GError **error) {
    g_autoptr(json_t) values = json_pack("{sI so so}", "run", (json_int_t)run, "host",
                                         json_text(host), "message", json_text(message));
    return database_run(database,
                        "INSERT INTO problem (run, host, message) VALUES (:run, :host, :message)",
                        values, NULL, error);
}

static bool find_or_add_setup(Database *database, const ResultRecord *result, int64_t *row,
                              GError **error) {
    const Benchmark *benchmark = result->benchmark;
    g_autofree char *key = workload_key(benchmark, result->params);
    g_autoptr(json_t) values = json_object();
    put(values, "benchmark", json_text(benchmark->name));
    put(values, "params", params_to_json(benchmark->params, result->params));
    put(values, "key", json_text(key));
    put(values, "conditions", json_incref(result->conditions));
    put(values, "backend", json_text(result->backend));
    put(values, "measure", fields_to_json(measure_fields, result->measure));
    put(values, "unit", json_text(benchmark->unit));
#define COLUMNS "(benchmark, params, workload_key, conditions, backend, measure, unit)"
#define VALUES "(:benchmark, :params, :key, :conditions, :backend, :measure, :unit)"
    return database_run(database, "SELECT id FROM setup WHERE " COLUMNS " = " VALUES, values, row,
                        error) &&
           (*row > 0 || database_insert(database, "INSERT INTO setup " COLUMNS " VALUES " VALUES,
                                        values, row, error));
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
    json_t *seconds = json_array();
    for (size_t i = 0; i < outcome->sample_count; i++)
        json_array_append_new(seconds, json_real(outcome->samples[i]));
    g_autoptr(json_t) values =
        json_pack("{sI so}", "result", (json_int_t)result, "seconds", seconds);
    return database_run(database, "INSERT INTO timing (result, seconds) VALUES (:result, :seconds)",
                        values, NULL, error);
}

bool record_result(Database *database, const ResultRecord *result, GError **error) {
    int64_t setup = 0, row = 0;
    if (!find_or_add_setup(database, result, &setup, error))
        return false;
    const Outcome *outcome = result->outcome;
    const bool ok = outcome->status == STATUS_OK;
    g_autofree char *uuid = g_uuid_string_random();
    g_autoptr(json_t) values = json_object();
    put(values, "uuid", json_text(uuid));
    put(values, "device", json_integer(result->device));
    put(values, "setup", json_integer(setup));
    put(values, "case_number", json_integer(result->case_number));
    put(values, "repeat", json_integer(result->repeat));
    put(values, "slot", json_integer(result->slot));
    put(values, "rank", json_integer(result->rank));
    put(values, "group_uuid", json_text(result->group_uuid));
    put(values, "status", json_text(status_names[outcome->status]));
    put(values, "samples", json_integer(ok ? (json_int_t)outcome->sample_count : 0));
    put(values, "flags", ok ? json_incref(result->flags) : json_array());
    if (ok) {
        put(values, "overlap", json_real(result->overlap));
        put(values, "seconds", json_real(result->seconds));
        put(values, "rate", json_real(result->rate));
        put(values, "rate_low", json_real(result->rate_low));
        put(values, "rate_high", json_real(result->rate_high));
        put(values, "stopped", json_text(outcome->stopped));
        put(values, "flops", json_real(result->flops));
        put(values, "bytes", json_real(result->bytes));
        put(values, "peak_rate", json_real(result->peak_rate));
    } else {
        put(values, "reason", json_text(outcome->reason));
    }
    return database_insert(
               database,
               "INSERT INTO result (uuid, device, setup, case_number, repeat, slot, rank,"
               "  group_uuid, overlap, measured_at, status, reason, seconds, rate, rate_low,"
               "  rate_high, samples, stopped, flops, bytes, peak_rate, flags) "
               "VALUES (:uuid, :device, :setup, :case_number, :repeat, :slot, :rank, :group_uuid,"
               "  :overlap, " NOW ", :status, :reason, :seconds, :rate, :rate_low, :rate_high,"
               "  :samples, :stopped, nullif(:flops, 0), nullif(:bytes, 0), nullif(:peak_rate, 0),"
               "  :flags)",
               values, &row, error) &&
           (!ok || add_details(database, row, outcome, error));
}
