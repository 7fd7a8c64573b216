#include "import/store.h"

#include "base/version.h"
#include "store/catalogue.h"
#include "store/imported_limits.h"
#include "store/insert.h"

// The UUID has the form of RFC 9562's version 8.
static json_t *uuid_from_hash(const char *hex) {
    return json_sprintf("%.8s-%.4s-8%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12, hex + 15, hex + 18);
}

// Takes ownership of `content`.
static json_t *uuid_of(json_t *content) {
    g_autofree char *line = json_to_line(content);
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, -1);
    json_decref(content);
    return uuid_from_hash(hex);
}

typedef struct {
    Database *database;
    const Importer *importer;
    const ParsedFile *parsed;
    json_t *run;
} ImportWriter;

static json_t *device_of(const ImportWriter *writer, const json_t *result, const char *key) {
    const json_t *number = json_object_get(result, key);
    return json_is_integer(number)
               ? json_array_get(writer->parsed->devices, (size_t)json_integer_value(number))
               : NULL;
}

static json_t *identify(const ImportWriter *writer, json_t *result) {
    if (!writer->importer->results_stand_alone)
        return uuid_of(json_pack("[OO]", json_object_get(writer->run, "uuid"), result));
    const json_t *device = device_of(writer, result, "device_number");
    return uuid_of(json_pack("[ssOOO]", json_text_at(device, "name"), json_text_at(device, "host"),
                             json_object_get(result, "case_digest"),
                             json_object_get(result, "rate"), json_object_get(result, "source")));
}

// A device, its host and its run are added together with the device's first result.
static bool add_device(const ImportWriter *writer, json_t *device, json_t *number, GError **error) {
    if (!device || json_object_get(device, "row"))
        return true;
    json_object_update(device, writer->run);
    json_object_set(device, "position", number);
#define THE_HOST                                                                                   \
    "(SELECT host.id FROM host JOIN run ON run.id = run WHERE uuid = :uuid AND host_id = :uuid "   \
    "|| :host)"
    int64_t row = 0;
    return database_run(writer->database,
                        "INSERT OR IGNORE INTO run (uuid, job, tags, spec, overrides, fingerprint, "
                        "state, revision, owner, "
                        "started, finished, ranks, nodes, version, libraries, is_imported) "
                        "VALUES (:uuid, :file, '{}', '', '[]', '', 'complete', 1, '', " NOW ", " NOW
                        ", 0, 0, :version, '{}', 1)",
                        device, NULL, error) &&
           database_run(writer->database,
                        "INSERT OR IGNORE INTO host (run, host_id, name, seen, saw_all, backends) "
                        "SELECT id, :uuid || :host, iif(:host = '', :file, :host), started, 0, "
                        "'{}' FROM run WHERE uuid = :uuid",
                        device, NULL, error) &&
           database_insert(
               writer->database,
               "INSERT INTO device (host, position, device_id, seen, planned, name, kind, driver) "
               "VALUES (" THE_HOST ", :position, printf('import-%.8s/%d', :uuid, :position), " NOW
               ", 0, :name, 'unknown', :driver)",
               device, &row, error) &&
           json_put(device, "row", json_integer(row));
}

static bool add_result(const ImportWriter *writer, json_t *result, GError **error) {
    json_t *device = device_of(writer, result, "device_number"),
           *peer = device_of(writer, result, "peer_number");
    int64_t setup = 0, row = 0;
    if (!add_device(writer, device, json_object_get(result, "device_number"), error) ||
        !add_device(writer, peer, json_object_get(result, "peer_number"), error) ||
        !record_setup(writer->database, result, &setup, error))
        return false;
    const bool is_alone = json_integer_value(json_object_get(result, "group_size")) == 1;
    json_t *group = json_object_get(result, "group");
    json_put(result, "group_uuid",
             is_alone ? json_incref(json_object_get(result, "uuid"))
                      : uuid_of(json_pack("[OO]", json_object_get(writer->run, "uuid"),
                                          group ? group : json_object_get(result, "case_digest"))));
    json_put(result, "setup", json_integer(setup));
    json_put(result, "origin", json_text(writer->importer->name));
    json_object_set(result, "file", json_object_get(writer->run, "file"));
    json_object_set(result, "device", json_object_get(device, "row"));
    json_object_set(result, "peer_device", json_object_get(peer, "row"));
    return database_insert(writer->database,
                           "INSERT INTO result (uuid, device, peer_device, setup, case_digest, "
                           "case_number, repeat, slot, rank, "
                           "group_uuid, group_size, party, overlap, measured_at, status, reason, "
                           "cause, seconds, "
                           "rate, rate_low, rate_high, "
                           "statistic, samples, flops, bytes, link_bytes, flags, origin, facts) "
                           "VALUES (:uuid, :device, :peer_device, :setup, :case_digest, :setup, "
                           ":repeat, 0, 0, :group_uuid, "
                           ":group_size, :party, 1, " NOW
                           ", iif(:reason IS NULL, 'ok', 'wrong'), :reason, iif(:reason IS NULL, "
                           "NULL, 'group'), "
                           ":seconds, :rate, :rate_low, :rate_high, :statistic, :samples, "
                           ":flops, :bytes, :link_bytes, :flags, :origin, "
                           "json_patch('{}', json_object('source', coalesce(:source, :file), "
                           "'label', :label)))",
                           result, &row, error) &&
           database_run(writer->database,
                        "INSERT INTO timing (result, seconds) SELECT last_insert_rowid(), :timing "
                        "WHERE :timing IS NOT NULL",
                        result, NULL, error);
}

#define ITS_DEVICES "host IN (SELECT host.id FROM host JOIN run ON run.id = run WHERE uuid = :uuid)"

// Applies --device to the devices of a file that was imported before under other names.
static bool rename_devices(const ImportWriter *writer, GError **error) {
    for (size_t i = 0; i < json_array_size(writer->parsed->devices); i++) {
        json_t *device = json_array_get(writer->parsed->devices, i);
        g_autoptr(json_t) values =
            json_pack("{sO sO sI}", "uuid", json_object_get(writer->run, "uuid"), "name",
                      json_object_get(device, "name"), "position", (json_int_t)i);
        if (json_object_get(device, "is_named_by_user") && !json_object_get(device, "row") &&
            !database_run(writer->database,
                          "UPDATE device SET name = :name, seen = " NOW
                          " WHERE name <> :name AND position = :position AND " ITS_DEVICES,
                          values, NULL, error))
            return false;
    }
    return true;
}

static bool finish_run(const ImportWriter *writer, GError **error) {
    return rename_devices(writer, error) && catalogue_identify_devices(writer->database, error) &&
           imported_limits_flag(writer->database, json_text_at(writer->run, "uuid"), error) &&
           database_run(writer->database,
                        "UPDATE device SET planned = (SELECT count(*) FROM result WHERE device = "
                        "device.id), "
                        "kind = iif(name IN (SELECT name FROM device_name WHERE card IS NOT NULL), "
                        "'gpu', kind) WHERE " ITS_DEVICES,
                        writer->run, NULL, error) &&
           database_run(writer->database,
                        "UPDATE run SET tags = json_patch(tags, :tags), nodes = (SELECT count(*) "
                        "FROM host WHERE run = run.id) WHERE uuid = :uuid",
                        writer->run, NULL, error);
}

// Takes ownership of `json`.
static void hash_json(GChecksum *hash, const char *prefix, json_t *json) {
    g_autofree char *line = json_to_line(json);
    g_checksum_update(hash, (const guchar *)prefix, -1);
    g_checksum_update(hash, (const guchar *)line, -1);
    json_decref(json);
}

// A tool's output gets the same id whatever --device says. A CSV list of results does not, since
// two GPU models' published values may well agree.
static json_t *identify_run(const Importer *importer, const ParsedFile *parsed) {
    json_t *devices = json_array();
    for (size_t i = 0; i < json_array_size(parsed->devices); i++) {
        const json_t *device = json_array_get(parsed->devices, i);
        json_array_append_new(
            devices,
            json_pack("[sss]",
                      json_text_at(device, importer->results_stand_alone ? "name" : "reported"),
                      json_text_at(device, "host"), json_text_at(device, "driver")));
    }
    // The hash is that of the JSON [NAME, DEVICES, RESULTS], with one result in memory at a time.
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    hash_json(hash, "[", json_string(importer->name));
    hash_json(hash, ",", devices);
    for (size_t i = 0; i < parsed->results->len; i++)
        hash_json(hash, i ? "," : ",[", parsed_result(parsed, i));
    g_checksum_update(hash, (const guchar *)"]]", -1);
    return uuid_from_hash(g_checksum_get_string(hash));
}

bool import_store(Database *database, const Importer *importer, const ParsedFile *parsed,
                  json_t *tags, int64_t *added, GError **error) {
    g_autofree char *file = g_path_get_basename(parsed->path);
    g_autoptr(json_t) run =
        json_pack("{so so ss sO}", "uuid", identify_run(importer, parsed), "file", json_text(file),
                  "version", gpuvet_version, "tags", tags);
    const ImportWriter writer = {database, importer, parsed, run};
    for (size_t i = 0; i < parsed->results->len; i++) {
        g_autoptr(json_t) result = parsed_result(parsed, i);
        int64_t existing = 0;
        json_put(result, "uuid", identify(&writer, result));
        if (!database_run(database, "SELECT id FROM result WHERE uuid = :uuid", result, &existing,
                          error) ||
            (!existing && !add_result(&writer, result, error)))
            return false;
        *added += !existing;
    }
    return finish_run(&writer, error);
}
