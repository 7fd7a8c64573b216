#include "report/selection.h"

#include "api/device.h"
#include "base/text.h"
#include "store/catalogue.h"
#include "store/gpu_names.h"

#include <string.h>

typedef enum { RUN, SUBMISSION, TAG, HOST, DEVICE, BACKEND } Kind;
static const char *const kind_names[] = {"run",    "submission", "tag", "host",
                                         "device", "backend",    NULL};

// The level that a condition applies to. Each level's views also obey the conditions of the levels
// before it.
typedef enum { OF_RUN, OF_HOST, OF_DEVICE, OF_RESULT, LEVELS } Level;
static const Level level_of[] = {[RUN] = OF_RUN,   [SUBMISSION] = OF_RUN, [TAG] = OF_RUN,
                                 [HOST] = OF_HOST, [DEVICE] = OF_DEVICE,  [BACKEND] = OF_RESULT};

// Users' text enters SQL only through this, and its %Q.
static char *format_sql(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    char *copy = g_strdup(sql);
    sqlite3_free(sql);
    return copy;
}

static char *prefix_condition(Database *database, const char *view, const char *column,
                              const char *prefix, GError **error) {
    g_autofree char *condition = format_sql("instr(%s, lower(%Q)) = 1", column, prefix);
    g_autofree char *sql =
        format_sql("SELECT count(DISTINCT %s) FROM %s WHERE %s", column, view, condition);
    g_autoptr(sqlite3_stmt) count = NULL;
    if (sqlite3_prepare_v2(database->handle, sql, -1, &count, NULL) != SQLITE_OK ||
        sqlite3_step(count) != SQLITE_ROW)
        database_fail(database, error);
    else if (sqlite3_column_int(count, 0) != 1)
        FAIL(error, ERROR_INPUT, "%s %s starts with '%s'",
             sqlite3_column_int(count, 0) ? "more than one" : "no", column, prefix);
    else
        return g_steal_pointer(&condition);
    return NULL;
}

static char *backend_condition(const char *name, GError **error) {
    const int backend = name_find("backend", backend_names, name, error);
    return backend < 0 ? NULL : format_sql("backend = %Q", backend_names[backend]);
}

// The name of a GPU model in the catalogue also selects the names that drivers report for that
// model.
static char *device_condition(Database *database, const char *name, GError **error) {
    g_autoptr(json_t) models = catalogue_models(database, error);
    return models ? format_sql("(instr(lower(device), lower(%Q)) OR length(%Q) > 4 AND "
                               "instr(lower(device_id), lower(%Q)) "
                               "OR device IN (SELECT name FROM main.device_name WHERE card = %Q))",
                               name, name, name,
                               json_text_at(gpu_model_find(models, name, NULL), "gpu"))
                  : NULL;
}

static char *condition_for(Database *database, Kind kind, const char *value, GError **error) {
    g_auto(GStrv) tag = g_strsplit(value, "=", 2);
    switch (kind) {
    case RUN:
        if (g_ascii_strcasecmp(value, "latest") == 0)
            return g_strdup(
                "run_id = (SELECT run_id FROM main.runs ORDER BY started DESC LIMIT 1)");
        return prefix_condition(database, "runs", "run_id", value, error);
    case SUBMISSION:
        return prefix_condition(
            database,
            "(SELECT submission_id FROM runs UNION SELECT submission_id FROM submitted_jobs)",
            "submission_id", value, error);
    case TAG:
        if (tag[1])
            return format_sql(
                "EXISTS (SELECT 1 FROM json_each(tags) WHERE key = %Q AND value = %Q)", tag[0],
                tag[1]);
        break;
    case HOST:
        return format_sql("host = %Q COLLATE NOCASE", value);
    case DEVICE:
        return device_condition(database, value, error);
    case BACKEND:
        return backend_condition(value, error);
    }
    FAIL(error, ERROR_INPUT, "--select tag:%s: expected tag:KEY=VALUE", value);
    return NULL;
}

// `alternatives` holds, for each level, the conditions by kind; those of tags by their key.
static bool add_selection(Database *database, const char *selection, bool is_extra,
                          json_t *alternatives, GError **error) {
    g_auto(GStrv) parts = g_strsplit(selection, ":", 2);
    if (g_strv_length(parts) < 2 || !parts[1][0])
        return FAIL(error, ERROR_INPUT, "--select %s: expected KIND:VALUE, such as host:node001",
                    selection);
    const int kind = name_find("selection", kind_names, parts[0], error);
    if (kind < 0)
        return false;
    g_autofree char *condition = condition_for(database, (Kind)kind, parts[1], error);
    if (!condition)
        return false;
    g_autofree char *group =
        g_strdup_printf("%s%s %.*s", is_extra ? "part " : "", kind_names[kind],
                        kind == TAG ? (int)strcspn(parts[1], "=") : 0, parts[1]);
    json_t *groups = json_array_get(alternatives, level_of[kind]);
    const char *before = json_text_at(groups, group);
    g_autofree char *joined = g_strconcat(before, before[0] ? " OR " : "", condition, NULL);
    json_object_set_new_nocheck(groups, group, json_text(joined));
    return true;
}

static char *all_of(json_t *groups) {
    GString *sql = g_string_new("1");
    const char *group = NULL;
    json_t *condition = NULL;
    json_object_foreach (groups, group, condition)
        g_string_append_printf(sql, " AND (%s)", json_string_value(condition));
    return g_string_free(sql, false);
}

// As the database writes times: UTC, in ISO 8601.
static char *read_since(const char *since, GError **error) {
    g_autofree char *full = g_strconcat(since,
                                        strlen(since) == strlen("2026-01-31")         ? "T00:00:00"
                                        : strlen(since) == strlen("2026-01-31 12:00") ? ":00"
                                                                                      : "",
                                        NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(full, utc);
    g_autoptr(GDateTime) in_utc = time ? g_date_time_to_utc(time) : NULL;
    if (in_utc)
        return g_date_time_format(in_utc, "%Y-%m-%dT%H:%M:%S");
    FAIL(error, ERROR_INPUT, "--since %s: expected a date such as 2026-01-31, or 2026-01-31T12:00",
         since);
    return NULL;
}

static bool create_views(Database *database, json_t *alternatives, const char *since,
                         GError **error) {
    g_autofree char *of_run = all_of(json_array_get(alternatives, OF_RUN));
    g_autofree char *of_host = all_of(json_array_get(alternatives, OF_HOST));
    g_autofree char *of_device = all_of(json_array_get(alternatives, OF_DEVICE));
    g_autofree char *of_result = all_of(json_array_get(alternatives, OF_RESULT));
    const char *of_submission = json_text_at(json_array_get(alternatives, OF_RUN), "submission ");
#define SHADOW(view) "CREATE TEMP VIEW " view " AS SELECT * FROM main." view " WHERE "
#define IN_RUNS "run_id IN (SELECT run_id FROM temp.runs)"
#define OF_RESULTS IN_RUNS " AND %s AND %s AND %s AND measured_at >= %Q;"
#define IN_ATTEMPTS "result_id IN (SELECT result_id FROM temp.attempts);"
    // clang-format off
    g_autofree char *sql = format_sql(
        SHADOW("runs") "%s AND (started >= %Q OR run_id IN"
                       " (SELECT run_id FROM main.attempts WHERE %d AND measured_at >= %Q));"
        SHADOW("hosts") IN_RUNS " AND %s;"
        SHADOW("topology") IN_RUNS " AND %s;"
        SHADOW("problems") IN_RUNS " AND (host IS NULL OR %s);"
        SHADOW("devices") IN_RUNS " AND %s AND %s;"
        SHADOW("links") "(run_id, device_id) IN (SELECT run_id, device_id FROM temp.devices);"
        SHADOW("submitted_jobs") "(submission_id IN (SELECT submission_id FROM temp.runs) OR %s)"
                                 " AND (node IS NULL OR (SELECT %s FROM (SELECT node AS host)));"
        SHADOW("tallies") "+device_key IN (SELECT device_key FROM temp.devices) AND measured_at >= %Q"
                          " AND +case_key IN (SELECT case_key FROM main.cases WHERE %s);"
        SHADOW("attempts") OF_RESULTS
        SHADOW("results") OF_RESULTS
        SHADOW("samples") IN_ATTEMPTS
        SHADOW("readings") IN_ATTEMPTS
        SHADOW("metrics") IN_ATTEMPTS
        SHADOW("device_groups") "group_id IN (SELECT group_id FROM temp.results);",
        of_run, since, since[0] != '\0', since,
        of_host,
        of_host,
        of_host,
        of_host, of_device,
        of_submission[0] ? of_submission : "0", of_host,
        since, of_result,
        of_host, of_device, of_result, since,
        of_host, of_device, of_result, since);
    // clang-format on
    // These views pick the newest results. The newest in the selection may not be the newest
    // overall, so the views are defined again on top of the selection.
    g_autoptr(json_t) rows = database_select(
        database,
        "SELECT group_concat('CREATE TEMP' || substr(sql, 7), ';') AS sql "
        "FROM main.sqlite_master WHERE name IN ('all_figures', 'figures', 'setbacks')",
        NULL, error);
    return rows && database_script(database, sql, error) &&
           database_script(database, json_text_at(json_array_get(rows, 0), "sql"), error);
}

static bool drop_views(Database *database, GError **error) {
    g_autoptr(json_t) rows = database_select(
        database,
        "SELECT group_concat('DROP VIEW temp.' || name, ';') AS sql FROM sqlite_temp_master "
        "WHERE type = 'view' AND name IN (SELECT name FROM main.sqlite_master)",
        NULL, error);
    return rows && database_script(database, json_text_at(json_array_get(rows, 0), "sql"), error);
}

bool selection_apply(const Selection *selection, const char *extra_terms, GError **error) {
    Database *database = selection->database;
    const char *const *selections = selection->terms, *since = selection->since;
    if (!drop_views(database, error))
        return false;
    if (!selections && !since && !extra_terms)
        return true;
    g_autoptr(json_t) alternatives = json_array();
    for (int level = 0; level < LEVELS; level++)
        json_array_append_new(alternatives, json_object());
    for (; selections && *selections; selections++)
        if (!add_selection(database, *selections, false, alternatives, error))
            return false;
    g_auto(GStrv) parts =
        g_regex_split_simple(", *(?=(?:run|submission|tag|host|device|backend):)",
                             extra_terms ? extra_terms : "", G_REGEX_CASELESS | G_REGEX_RAW, 0);
    if (extra_terms && !parts[0])
        return FAIL(error, ERROR_INPUT,
                    "a selection is empty; expected KIND:VALUE, such as host:node001");
    for (char **each = parts; *each; each++)
        if (!add_selection(database, *each, true, alternatives, error))
            return false;
    g_autofree char *earliest = since ? read_since(since, error) : g_strdup("");
    return earliest && create_views(database, alternatives, earliest, error);
}
