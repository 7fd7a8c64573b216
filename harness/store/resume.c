#include "store/resume.h"

#include "base/text.h"

#define SELECT_RUN                                                                                 \
    "SELECT id, uuid, submission_id, fingerprint, owner, state,"                                   \
    "  (SELECT 1 FROM problem WHERE problem.run = run.id AND device_id IS NULL) AS has_problems "  \
    "FROM run "
#define RESULTS_OF_RUN                                                                             \
    "host JOIN device ON device.host = host.id JOIN result ON result.device = device.id "

static void read_run(const json_t *row, StoredRun *run) {
    const char *state = json_text_at(row, "state");
    *run = (StoredRun){.row = json_integer_value(json_object_get(row, "id")),
                       .is_running = g_str_equal(state, "running"),
                       .is_complete = g_str_equal(state, "complete"),
                       .has_problems = json_object_get(row, "has_problems") != NULL};
    SET_TEXT(run->uuid, json_text_at(row, "uuid"));
    SET_TEXT(run->fingerprint, json_text_at(row, "fingerprint"));
    SET_TEXT(run->submission_id, json_text_at(row, "submission_id"));
    SET_TEXT(run->owner, json_text_at(row, "owner"));
}

bool resume_find_unfinished(Database *database, const char *fingerprint, const char *host_id,
                            bool with_failures, StoredRun *run, GError **error) {
    g_autoptr(json_t) values = json_pack("{ss so sb}", "fingerprint", fingerprint, "host",
                                         json_text(host_id), "with_failures", with_failures);
    g_autoptr(json_t) rows = database_select(
        database,
        SELECT_RUN
        "WHERE fingerprint = :fingerprint AND (state <> 'complete' OR :with_failures AND EXISTS "
        "(SELECT 1 FROM " RESULTS_OF_RUN "WHERE host.run = run.id AND NOT superseded "
        "AND (status NOT IN ('ok', 'skipped') OR instr(flags, 'withheld')))) ORDER BY id IN "
        "(SELECT run FROM host WHERE host_id "
        "= :host) DESC, started DESC, id DESC LIMIT 1",
        values, error);
    read_run(json_array_get(rows, 0), run);
    return rows != NULL;
}

bool resume_find_named(Database *database, const char *prefix, StoredRun *run, GError **error) {
    g_autoptr(json_t) values = json_pack("{so}", "prefix", json_text(prefix));
    g_autoptr(json_t) rows = database_select(
        database, SELECT_RUN "WHERE instr(uuid, lower(:prefix)) = 1 LIMIT 2", values, error);
    read_run(json_array_get(rows, 0), run);
    return rows && (json_array_size(rows) == 1 ||
                    FAIL(error, ERROR_INPUT, "%s has %s run whose id starts with '%s'",
                         database->path, run->row ? "more than one" : "no", prefix));
}

bool resume_find_newest(Database *database, StoredRun *run, GError **error) {
    g_autoptr(json_t) rows =
        database_select(database, SELECT_RUN "ORDER BY started DESC LIMIT 1", NULL, error);
    read_run(json_array_get(rows, 0), run);
    return rows != NULL;
}

bool resume_stored_items(Database *database, int64_t device, StoredItemFn found, void *context,
                         GError **error) {
    g_autoptr(json_t) values = json_pack("{sI}", "device", (json_int_t)device);
    sqlite3_stmt *items = database_prepare(
        database,
        "SELECT case_digest, party, group_size, repeat, max(status NOT IN ('ok', 'skipped')),"
        "  max(instr(flags, 'withheld')) "
        "FROM result WHERE device = :device AND NOT superseded GROUP BY 1, 2, 3, 4",
        values, error);
    while (items && sqlite3_step(items) == SQLITE_ROW)
        found(&(StoredItem){device, sqlite3_column_int64(items, 0), sqlite3_column_int64(items, 1),
                            sqlite3_column_int(items, 2), sqlite3_column_int(items, 3),
                            sqlite3_column_int(items, 4), sqlite3_column_int(items, 5)},
              context);
    return items && (sqlite3_reset(items) == SQLITE_OK || database_fail(database, error));
}

bool resume_totals(Database *database, int64_t run, RunTotals *totals, GError **error) {
    static const Field fields[] = {FIELD(RunTotals, ok),
                                   FIELD(RunTotals, skipped),
                                   FIELD(RunTotals, failed),
                                   FIELD(RunTotals, problem_status),
                                   {0}};
    g_autoptr(json_t) values = json_pack("{sI}", "run", (json_int_t)run);
    g_autoptr(json_t) rows =
        database_select(database,
                        "SELECT sum(status = 'ok') AS ok, sum(status = 'skipped') AS skipped,"
                        "  sum(status NOT IN ('ok', 'skipped')) AS failed,"
                        "  (SELECT min(status) FROM problem WHERE run = :run) AS problem_status "
                        "FROM " RESULTS_OF_RUN "WHERE host.run = :run AND NOT superseded",
                        values, error);
    *totals = (RunTotals){0};
    return rows && fields_from_json(fields, json_array_get(rows, 0), totals, error);
}
