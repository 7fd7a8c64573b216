#include "store/records.h"

#include "base/version.h"

const Field host_fields[] = {
    FIELD(HostRecord, name),  FIELD(HostRecord, id),           FIELD(HostRecord, slurm_node),
    FIELD(HostRecord, cpu),   FIELD(HostRecord, os),           FIELD(HostRecord, kernel),
    FIELD(HostRecord, cores), FIELD(HostRecord, memory_bytes), {0}};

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
    put(values, "fingerprint", json_text(run->fingerprint));
    put(values, "owner", json_text(run->owner));
    put(values, "ranks", json_integer(run->ranks));
    put(values, "nodes", json_integer(run->nodes));
    put(values, "slurm_job_id", json_text(run->slurm_job_id));
    put(values, "submission_id", json_text(run->submission_id));
    put(values, "submission_job", json_integer(run->submission_job));
    put(values, "version", json_text(gpuvet_version));
    put(values, "libraries",
        json_pack("{so ss}", "mpi", json_text(run->mpi_version[0] ? run->mpi_version : NULL),
                  "sqlite", sqlite3_libversion()));
    // `this_sitting` has the hosts and devices that the run has now, as against before it was
    // resumed.
    return database_script(database,
                           "CREATE TEMP TABLE IF NOT EXISTS this_sitting (host, device);"
                           "DELETE FROM this_sitting",
                           error) &&
           database_run(
               database,
               "INSERT INTO run (uuid, submission_id, submission_job, job, tags, spec, overrides, "
               "fingerprint,"
               "  state, revision, owner, started, ranks, nodes, slurm_job_id, version, libraries) "
               "VALUES (:uuid, :submission_id, nullif(:submission_job, 0), :job, :tags, :spec, "
               ":overrides,"
               "  :fingerprint, 'running', 1, :owner, " NOW
               ", :ranks, :nodes, :slurm_job_id, :version,"
               "  :libraries) "
               "ON CONFLICT (uuid) DO UPDATE SET (state, revision, finished, owner, ranks, nodes, "
               "slurm_job_id) ="
               "  ('running', revision + 1, NULL, :owner, :ranks, :nodes, :slurm_job_id)",
               values, NULL, error) &&
           database_run(database,
                        "DELETE FROM problem WHERE run = (SELECT id FROM run WHERE uuid = :uuid)",
                        values, NULL, error) &&
           database_run(database, "SELECT id FROM run WHERE uuid = :uuid", values, row, error);
}

bool require_owner(Database *database, int64_t run, const char *owner, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{sI so}", "run", (json_int_t)run, "owner", json_text(owner));
    int64_t is_owner = 0;
    return database_run(database, "SELECT owner = :owner FROM run WHERE id = :run", values,
                        &is_owner, error) &&
           (is_owner || FAIL(error, ERROR_FAILED,
                             "%s: another process has resumed this run, or the file was replaced",
                             database->path));
}

bool record_run_end(Database *database, int64_t run, bool complete, GError **error) {
    g_autoptr(json_t) values = json_pack("{sI ss}", "run", (json_int_t)run, "state",
                                         complete ? "complete" : "interrupted");
    return database_run(database,
                        "UPDATE run SET (state, revision, finished) = (:state, revision + 1, " NOW
                        ") "
                        "WHERE id = :run",
                        values, NULL, error);
}

bool record_host(Database *database, int64_t run, const HostRecord *host, bool saw_all,
                 json_t *backends, int64_t *row, GError **error) {
    g_autoptr(json_t) values = fields_to_json(host_fields, host);
    put(values, "run", json_integer(run));
    put(values, "saw_all", json_boolean(saw_all));
    put(values, "backends", json_incref(backends));
#define THE_HOST "FROM host WHERE (run, host_id) = (:run, :id)"
    return database_run(
               database,
               "INSERT INTO host (run, host_id, name, slurm_node, seen, saw_all, cpu, cores, "
               "memory_bytes, os, kernel, backends) "
               "VALUES (:run, :id, :name, nullif(:slurm_node, ''), " NOW
               ", :saw_all, nullif(:cpu, ''), :cores, :memory_bytes,"
               "  nullif(:os, ''), :kernel, :backends) "
               "ON CONFLICT (run, host_id) DO UPDATE SET (seen, saw_all, backends) = (" NOW
               ", :saw_all, :backends)",
               values, NULL, error) &&
           database_run(database, "INSERT INTO this_sitting (host) SELECT id " THE_HOST, values,
                        NULL, error) &&
           database_run(database, "SELECT id " THE_HOST, values, row, error);
}

bool record_device(Database *database, int64_t host, const DeviceRecord *device, int64_t *row,
                   GError **error) {
    g_autoptr(json_t) values = fields_to_json(device_fields, device->info);
    put(values, "host", json_integer(host));
    put(values, "position", json_integer((json_int_t)device->position));
    put(values, "group_size", json_integer(device->group_size));
    put(values, "planned", json_integer((json_int_t)device->planned));
#define THE_DEVICE "FROM device WHERE (host, device_id) = (:host, :id)"
    return database_run(
               database,
               "INSERT INTO device (host, position, device_id, seen, planned, name, kind, vendor, "
               "driver,"
               "  pci_address, numa_node, compute_units, clock_mhz, memory_bytes, cache_bytes, "
               "peak_fp32,"
               "  peak_fp64, peak_memory, link_generation, link_width) "
               "VALUES (:host, :position, :id, " NOW
               ", :planned, :name, :kind, nullif(:vendor, ''),"
               "  nullif(:driver, ''), nullif(:pci_address, ''), nullif(:numa_node, -1),"
               "  nullif(:compute_units, 0), nullif(:clock_mhz, 0), nullif(:memory_bytes, 0),"
               "  nullif(:cache_bytes, 0), nullif(:peak_fp32, 0), nullif(:peak_fp64, 0),"
               "  nullif(:peak_memory, 0), nullif(:link_generation, 0), nullif(:link_width, 0)) "
               "ON CONFLICT (host, device_id) DO UPDATE SET (seen, position, pci_address, driver) ="
               "  (excluded.seen, excluded.position, excluded.pci_address, excluded.driver),"
               "  planned = :planned + (SELECT count(*) FROM result WHERE result.device = device.id"
               "                        AND group_size <> :group_size AND NOT superseded)",
               values, NULL, error) &&
           database_run(database, "INSERT INTO this_sitting (device) SELECT id " THE_DEVICE, values,
                        NULL, error) &&
           database_run(database, "SELECT id " THE_DEVICE, values, row, error);
}

json_t *find_gone_devices(Database *database, int64_t run, GError **error) {
    g_autoptr(json_t) values = json_pack("{sI}", "run", (json_int_t)run);
    return database_select(
        database,
        "SELECT host.name AS host, host_id, device_id, device.name,"
        "  (SELECT 1 FROM this_sitting WHERE this_sitting.host = host.id) AS host_is_here "
        "FROM host JOIN device ON device.host = host.id WHERE host.run = :run "
        "AND device.id NOT IN (SELECT device FROM this_sitting WHERE device IS NOT NULL) "
        "AND (host.id IN (SELECT host FROM this_sitting) OR planned >"
        "  (SELECT count(*) FROM result WHERE result.device = device.id AND NOT superseded))",
        values, error);
}

bool record_problem(Database *database, int64_t run, const ProblemRecord *problem, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{sI si}", "run", (json_int_t)run, "status", problem->status);
    put(values, "host_id", json_text(problem->host_id));
    put(values, "host", json_text(problem->host));
    put(values, "device_id", json_text(problem->device_id));
    put(values, "message", json_text(problem->message));
    return database_run(
        database,
        "INSERT INTO problem (run, host_id, host, device_id, status, message) "
        "VALUES (:run, nullif(:host_id, ''), nullif(:host, ''), nullif(:device_id, ''),"
        "  :status, :message)",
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
    put(values, "case_digest", json_integer(result->case_digest));
    put(values, "group_size", json_integer(result->group_size));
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
#define THE_PIECE                                                                                  \
    "(device, case_digest, repeat, group_size, slot) = (:device, :case_digest, :repeat, "          \
    ":group_size, :slot)"
    return database_run(database, "UPDATE result SET superseded = 1 WHERE " THE_PIECE, values, NULL,
                        error) &&
           database_insert(
               database,
               "INSERT INTO result (uuid, device, setup, case_digest, case_number, repeat, slot, "
               "rank,"
               "  group_uuid, group_size, overlap, attempt, measured_at, status, reason, seconds, "
               "rate,"
               "  rate_low, rate_high, samples, stopped, flops, bytes, peak_rate, flags) "
               "VALUES (:uuid, :device, :setup, :case_digest, :case_number, :repeat, :slot, :rank,"
               "  :group_uuid, :group_size, :overlap, (SELECT count(*) + 1 FROM result "
               "WHERE " THE_PIECE "),"
               "  " NOW
               ", :status, :reason, :seconds, :rate, :rate_low, :rate_high, :samples, :stopped,"
               "  nullif(:flops, 0), nullif(:bytes, 0), nullif(:peak_rate, 0), :flags)",
               values, &row, error) &&
           (!ok || add_details(database, row, outcome, error));
}
