#include "store/insert.h"

#include "base/version.h"

const Field host_fields[] = {
    FIELD(HostRecord, name),  FIELD(HostRecord, id),           FIELD(HostRecord, slurm_node),
    FIELD(HostRecord, cpu),   FIELD(HostRecord, os),           FIELD(HostRecord, kernel),
    FIELD(HostRecord, cores), FIELD(HostRecord, memory_bytes), {0}};

bool record_run(Database *database, const RunRecord *run, int64_t *row, GError **error) {
    g_autoptr(json_t) values = json_object();
    json_put(values, "uuid", json_text(run->uuid));
    json_put(values, "job", json_text(run->job));
    json_put(values, "tags", json_incref(run->tags));
    json_put(values, "spec", json_text(run->spec));
    json_put(values, "overrides", json_incref(run->overrides));
    json_put(values, "fingerprint", json_text(run->fingerprint));
    json_put(values, "owner", json_text(run->owner));
    json_put(values, "ranks", json_integer(run->ranks));
    json_put(values, "nodes", json_integer(run->nodes));
    json_put(values, "slurm_job_id", json_text(run->slurm_job_id));
    json_put(values, "submission_id", json_text(run->submission_id));
    json_put(values, "submission_job", json_integer(run->submission_job));
    json_put(values, "version", json_text(gpuvet_version));
    json_put(values, "libraries",
             json_pack("{so ss}", "mpi", json_text_or_null(run->mpi_version), "sqlite",
                       sqlite3_libversion()));
    // The table `present_now` lists the run's current hosts and devices. A resumed run may have had
    // others before.
    return database_script(database,
                           "CREATE TEMP TABLE IF NOT EXISTS present_now (host, device);"
                           "DELETE FROM present_now",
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

bool record_host(Database *database, int64_t run, const HostRecord *host,
                 const HostFindings *findings, int64_t *row, GError **error) {
    g_autoptr(json_t) values = fields_to_json(host_fields, host);
    json_put(values, "run", json_integer(run));
    json_put(values, "saw_all", json_boolean(findings->saw_all));
    json_put(values, "gpus_allowed",
             findings->gpus_allowed < 0 ? json_null() : json_integer(findings->gpus_allowed));
    json_put(values, "gpus_installed",
             findings->gpus_installed ? json_integer(findings->gpus_installed) : json_null());
    json_put(values, "backends", json_incref(findings->backends));
#define THE_HOST "FROM host WHERE (run, host_id) = (:run, :id)"
    return database_run(
               database,
               "INSERT INTO host (run, host_id, name, slurm_node, seen, saw_all, cpu, cores, "
               "memory_bytes, os, kernel, backends, gpus_allowed, gpus_installed) "
               "VALUES (:run, :id, :name, nullif(:slurm_node, ''), " NOW
               ", :saw_all, nullif(:cpu, ''), :cores, :memory_bytes,"
               "  nullif(:os, ''), :kernel, :backends, :gpus_allowed, :gpus_installed) "
               "ON CONFLICT (run, host_id) DO UPDATE SET"
               "  (seen, saw_all, backends, gpus_allowed, gpus_installed) ="
               "  (" NOW ", :saw_all, :backends, :gpus_allowed, :gpus_installed)",
               values, NULL, error) &&
           database_run(database, "INSERT INTO present_now (host) SELECT id " THE_HOST, values,
                        NULL, error) &&
           database_run(database, "SELECT id " THE_HOST, values, row, error);
}

bool record_device(Database *database, int64_t host, const DeviceRecord *device, int64_t *row,
                   GError **error) {
    g_autoptr(json_t) values = fields_to_json(device_fields, device->info);
    json_put(values, "host", json_integer(host));
    json_put(values, "position", json_integer((json_int_t)device->position));
    const TopologyNode *node = topology_find(device->topology, device->info->pci_address);
    const TopologyNode *above[] = {topology_node_above(device->topology, node, TOPOLOGY_SWITCH),
                                   topology_node_above(device->topology, node, TOPOLOGY_ROOT_PORT)};
    json_put(values, "switch", json_text(above[0] ? above[0]->pci_address : NULL));
    json_put(values, "root_port", json_text(above[1] ? above[1]->pci_address : NULL));
    json_put(values, "socket", json_integer(node ? node->socket : -1));
#define THE_DEVICE "FROM device WHERE (host, device_id) = (:host, :id)"
    return database_run(
               database,
               "INSERT INTO device (host, position, device_id, seen, planned, name, kind, vendor,"
               "  driver, pci_address, numa_node, compute_units, clock_mhz, memory_bytes,"
               "  cache_bytes, peak_fp32, peak_fp64, peak_memory, link_generation, link_width,"
               "  switch, root_port, socket, service_record) "
               "VALUES (:host, :position, :id, " NOW ", 0, :name, :kind, nullif(:vendor, ''),"
               "  nullif(:driver, ''), nullif(:pci_address, ''), nullif(:numa_node, -1),"
               "  nullif(:compute_units, 0), nullif(:clock_mhz, 0), nullif(:memory_bytes, 0),"
               "  nullif(:cache_bytes, 0), nullif(:peak_fp32, 0), nullif(:peak_fp64, 0),"
               "  nullif(:peak_memory, 0), nullif(:link_generation, 0), nullif(:link_width, 0),"
               "  :switch, :root_port, nullif(:socket, -1), nullif(:service_record, '')) "
               "ON CONFLICT (host, device_id) DO UPDATE SET"
               "  (seen, position, pci_address, driver, switch, root_port, socket, service_record) "
               "="
               "  (excluded.seen, excluded.position, excluded.pci_address, excluded.driver,"
               "   excluded.switch, excluded.root_port, excluded.socket, excluded.service_record)",
               values, NULL, error) &&
           database_run(database, "INSERT INTO present_now (device) SELECT id " THE_DEVICE, values,
                        NULL, error) &&
           database_run(database, "SELECT id " THE_DEVICE, values, row, error);
}

static bool record_port(Database *database, int64_t host, const NetworkPort *port, GError **error) {
    g_autoptr(json_t) values = fields_to_json(network_port_fields, port);
    json_put(values, "host", json_integer(host));
    return database_run(
        database,
        "INSERT INTO port VALUES (:host, :name, :kind, :state, nullif(:rate_gbps, 0),"
        "  nullif(:lanes, 0), nullif(:interface, ''), nullif(:model, ''), nullif(:firmware, ''),"
        "  :pci_address, nullif(:nearest_gpu, ''), nullif(:generation, 0), nullif(:width, 0),"
        "  nullif(:max_generation, 0), nullif(:max_width, 0))",
        values, NULL, error);
}

bool record_topology(Database *database, int64_t host, const Topology *topology, GError **error) {
    g_autoptr(json_t) of_host = json_pack("{sI}", "host", (json_int_t)host);
    bool ok = database_run(database, "DELETE FROM part WHERE host = :host", of_host, NULL, error) &&
              database_run(database, "DELETE FROM port WHERE host = :host", of_host, NULL, error);
    for (guint i = 0; ok && i < topology->ports->len; i++)
        ok = record_port(database, host, &g_array_index(topology->ports, NetworkPort, i), error);
    for (guint i = 0; ok && i < topology->nodes->len; i++) {
        g_autoptr(json_t) values = fields_to_json(topology_node_fields, topology_node(topology, i));
        json_put(values, "host", json_integer(host));
        json_put(values, "number", json_integer(i));
        json_put(values, "kind",
                 json_text(topology_node_kind_names[topology_node(topology, i)->kind]));
        ok = database_run(database,
                          "INSERT INTO part VALUES (:host, :number, nullif(:parent, -1), :kind,"
                          "  nullif(:name, ''), nullif(:pci_address, ''), nullif(:socket, -1),"
                          "  nullif(:numa_node, -1), nullif(:cores, 0), nullif(:link_gbs, 0))",
                          values, NULL, error);
    }
    return ok;
}

bool record_missing(Database *database, int64_t device, uint64_t missing, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{sI sI}", "device", (json_int_t)device, "missing", (json_int_t)missing);
    return database_run(database,
                        "UPDATE device SET planned = :missing + (SELECT count(*) FROM result"
                        "  WHERE device = :device AND NOT superseded) WHERE id = :device",
                        values, NULL, error);
}

json_t *find_gone_devices(Database *database, int64_t run, GError **error) {
    g_autoptr(json_t) values = json_pack("{sI}", "run", (json_int_t)run);
    return database_select(
        database,
        "SELECT host.name AS host, host_id, device_id, device.name,"
        "  (SELECT 1 FROM present_now WHERE present_now.host = host.id) AS host_is_here "
        "FROM host JOIN device ON device.host = host.id WHERE host.run = :run "
        "AND device.id NOT IN (SELECT device FROM present_now WHERE device IS NOT NULL) "
        "AND (host.id IN (SELECT host FROM present_now) OR planned >"
        "  (SELECT count(*) FROM result WHERE result.device = device.id AND NOT superseded))",
        values, error);
}

bool record_problem(Database *database, int64_t run, const ProblemRecord *problem, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{sI si}", "run", (json_int_t)run, "status", problem->status);
    json_put(values, "host_id", json_text(problem->host_id));
    json_put(values, "host", json_text(problem->host));
    json_put(values, "device_id", json_text(problem->device_id));
    json_put(values, "message", json_text(problem->message));
    return database_run(
        database,
        "INSERT INTO problem (run, host_id, host, device_id, status, message) "
        "SELECT :run, nullif(:host_id, ''), nullif(:host, ''), nullif(:device_id, ''),"
        "  :status, :message EXCEPT SELECT * FROM problem WHERE run = :run",
        values, NULL, error);
}
