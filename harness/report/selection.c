#include "report/selection.h"

#include "report/filter.h"

// A selection is worked out once, into the temporary tables narrowed_*, and the views look their
// rows up in those. A "+" keeps SQLite from looping over a table that it takes to be short. Only
// the runs are looped over, so that a selection of one run reads no other.
#define IN_RUNS "run_id IN temp.narrowed_run"
#define IN_HOSTS "+host_key IN (SELECT host_key FROM temp.narrowed_host)"
#define IN_HOST_IDS "+host_id IN (SELECT host_id FROM temp.narrowed_host)"
#define IN_DEVICES "+device_key IN temp.narrowed_device"
#define IN_CASES "+case_key IN temp.narrowed_case"
#define IN_PERIOD                                                                                  \
    "+measured_at BETWEEN (SELECT since FROM temp.narrowed_period)"                                \
    " AND (SELECT until FROM temp.narrowed_period)"
#define IN_RESULTS IN_DEVICES " AND " IN_CASES " AND " IN_PERIOD
// The test of the host's name saves reading the results of other hosts.
#define OF_RESULTS                                                                                 \
    "WHERE " IN_RUNS " AND +host IN (SELECT host FROM temp.narrowed_host) AND " IN_RESULTS

// What follows "SELECT * FROM main.VIEW" in each view's narrowed form.
static const struct {
    const char *view, *clause;
} narrowed_views[] = {
    {"runs", "WHERE " IN_RUNS},
    {"submitted_jobs", "WHERE (+submission_id, +submission_job) IN temp.narrowed_job"},
    {"hosts", "WHERE " IN_RUNS " AND " IN_HOSTS},
    {"topology", "WHERE " IN_RUNS
                 " AND (+run_id, +host_id) IN (SELECT run_id, host_id FROM temp.narrowed_host)"},
    {"network_ports", "WHERE " IN_RUNS " AND " IN_HOSTS},
    {"problems", "WHERE (+run_id, coalesce(host, ''), coalesce(device_id, ''))"
                 " IN temp.narrowed_problem"},
    {"devices", "WHERE " IN_RUNS " AND " IN_DEVICES},
    {"links", "WHERE " IN_RUNS " AND " IN_DEVICES},
    {"device_errors", "WHERE " IN_DEVICES},
    {"cases", "WHERE " IN_CASES},
    {"attempts", OF_RESULTS},
    {"results", OF_RESULTS},
    {"tallies", "WHERE " IN_RESULTS},
    {"error_events", "WHERE " IN_RESULTS},
    {"sensor_logs", "WHERE " IN_RESULTS},
    {"port_counts", "WHERE " IN_RESULTS},
    // With a join, SQLite can start from either side.
    {"samples", "JOIN temp.attempts USING (result_id)"},
    {"readings", "JOIN temp.sensor_logs USING (result_id)"},
    {"outputs", "JOIN temp.attempts USING (result_id)"},
    {"metrics", "JOIN temp.attempts USING (result_key)"},
    {"device_groups", "WHERE group_id IN (SELECT group_id FROM temp.results)"},
    {"acknowledgements",
     "WHERE acknowledged_at < (SELECT until FROM temp.narrowed_period) AND CASE subject"
     " WHEN 'card' THEN device_id IN (SELECT device_id FROM temp.devices)"
     " WHEN 'node' THEN " IN_HOST_IDS " ELSE EXISTS (SELECT 1 FROM temp.narrowed_host) END"},
    {"inventory", "WHERE " IN_DEVICES},
    {"fact_visit", "WHERE " IN_HOSTS},
    {"fact_sighting", "WHERE " IN_DEVICES},
    {"fact_host", "WHERE " IN_HOST_IDS},
    {"fact_card_sighting", "WHERE " IN_DEVICES},
    {"fact_node_of_host", "WHERE " IN_HOST_IDS},
    {"fact_place_sighting", "WHERE " IN_DEVICES},
    {"fact_place", "WHERE " IN_DEVICES},
    {"fact_card", "WHERE " IN_DEVICES},
    {"fact_node", "WHERE " IN_HOSTS},
    {"fact_current_sighting", "WHERE " IN_DEVICES},
};

static bool undo_selection(Database *database, GError **error) {
    return database_run_generated(
        database,
        "SELECT printf('DROP %s temp.\"%w\"', type, name) AS sql FROM sqlite_temp_master"
        " WHERE type IN ('table', 'view')"
        " AND (name IN (SELECT name FROM main.sqlite_master WHERE type = 'view')"
        "      OR name IN ('selected_host', 'selected_device', 'selected_name')"
        "      OR name GLOB 'narrowed_*')",
        error);
}

// Fills the tables of the runs and submitted jobs. A run that began before `since` is kept if it
// has a later result.
static bool find_runs(Database *database, const Filter *filter, GError **error) {
    const char *of_run = filter_condition(filter, OF_RUN),
               *since = filter->since ? filter->since : "",
               *until = filter->until ? filter->until : "~";
    g_autofree char *sql =
        format_sql("CREATE TEMP TABLE narrowed_period AS SELECT %Q AS since, %Q AS until;"
                   "CREATE TEMP TABLE narrowed_run (run_id TEXT PRIMARY KEY);"
                   "INSERT INTO narrowed_run SELECT run_id FROM main.runs WHERE %s AND started < %Q"
                   " AND (started >= %Q OR EXISTS (SELECT 1 FROM main.attempts"
                   "                               WHERE run_id = runs.run_id AND " IN_PERIOD "));"
                   "CREATE TEMP TABLE narrowed_job AS SELECT submission_id, submission_job"
                   " FROM (SELECT *, NULL AS run_id FROM main.submitted_jobs)"
                   " WHERE submission_id IN (SELECT submission_id FROM main.runs WHERE " IN_RUNS ")"
                   "    OR %s AND submitted BETWEEN %Q AND %Q",
                   since, until, of_run, until, since, of_run, since, until);
    return database_script(database, sql, error);
}

// Fills PREFIX_host and PREFIX_device with the rows that match, among those in `runs`.
static bool find_places(Database *database, const Filter *filter, const char *prefix,
                        const char *runs, GError **error) {
    const bool is_narrowing = g_str_equal(prefix, "narrowed");
    const char *columns = is_narrowing ? ", run_id, host_id, host, slurm_node" : "";
    g_autofree char *sql = format_sql(
        "CREATE TEMP TABLE %s_host (host_key INTEGER PRIMARY KEY%s);"
        "INSERT INTO %s_host SELECT host_key%s FROM main.hosts"
        " WHERE run_id IN (SELECT run_id FROM %s) AND %s;"
        "CREATE TEMP TABLE %s_device (device_key INTEGER PRIMARY KEY);"
        "INSERT INTO %s_device SELECT device_key FROM main.devices"
        " WHERE host_key IN (SELECT host_key FROM %s_host) AND %s;"
        "DELETE FROM %s_host WHERE %d AND host_key NOT IN"
        " (SELECT host_key FROM %s_device CROSS JOIN main.devices USING (device_key))",
        prefix, columns, prefix, columns, runs, filter_condition(filter, OF_HOST), prefix, prefix,
        prefix, filter_condition(filter, OF_DEVICE), prefix, filter->of[OF_DEVICE] != NULL, prefix);
    return database_script(database, sql, error);
}

// A problem or a submitted job may name a node that no run reached, and so has no row in `hosts`.
// Under a selection of hosts or devices, a run is kept only if it has to do with one of them.
static bool find_problems(Database *database, const Filter *filter, GError **error) {
    const char *by_name = filter->of[OF_DEVICE] ? "0" : filter_condition(filter, OF_HOST);
    g_autofree char *sql = format_sql(
        "CREATE TEMP TABLE narrowed_problem AS"
        " SELECT run_id, coalesce(host, '') AS host, coalesce(device_id, '') AS device_id"
        " FROM (SELECT *, NULL AS slurm_node FROM main.problems) WHERE " IN_RUNS
        " AND (%s OR (run_id, host_id) IN (SELECT run_id, host_id FROM narrowed_host)"
        "         OR host IS NULL AND run_id IN (SELECT run_id FROM narrowed_host))"
        " AND (%d OR device_id IS NULL OR device_id IN"
        "      (SELECT device_id FROM narrowed_device CROSS JOIN main.devices USING (device_key)))",
        by_name, !filter->of[OF_DEVICE]);
    g_autofree char *unrelated = format_sql(
        "DELETE FROM narrowed_run WHERE run_id NOT IN"
        " (SELECT run_id FROM narrowed_host UNION SELECT run_id FROM narrowed_problem);"
        "DELETE FROM narrowed_job WHERE rowid NOT IN (SELECT job_row FROM"
        " (SELECT narrowed_job.rowid AS job_row, submission_id, node AS host, node AS slurm_node"
        "  FROM narrowed_job JOIN main.submitted_jobs USING (submission_id, submission_job))"
        " WHERE %s OR host IN (SELECT coalesce(slurm_node, host) FROM narrowed_host)"
        " OR host IS NULL AND submission_id IN"
        "    (SELECT submission_id FROM main.runs WHERE " IN_RUNS "))",
        by_name);
    return database_script(database, sql, error) &&
           (!filter_has_places(filter) || database_script(database, unrelated, error));
}

// The cases are those that have a result or a sensor log on a selected device.
static bool find_cases(Database *database, const Filter *filter, GError **error) {
    g_autofree char *sql = format_sql(
        "CREATE TEMP TABLE narrowed_case (case_key INTEGER PRIMARY KEY);"
        "INSERT INTO narrowed_case SELECT case_key FROM main.cases WHERE %s AND case_key IN"
        " (SELECT setup FROM narrowed_device CROSS JOIN main.result ON device = device_key"
        "  WHERE " IN_PERIOD " UNION ALL SELECT case_key FROM narrowed_device"
        "  CROSS JOIN main.sensor_logs USING (device_key) WHERE " IN_PERIOD ")",
        filter_condition(filter, OF_CASE));
    return database_script(database, sql, error);
}

static bool create_views(Database *database, GError **error) {
    g_autoptr(GString) sql = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(narrowed_views); i++)
        g_string_append_printf(
            sql, "CREATE TEMP VIEW %s AS SELECT whole.* FROM main.%s AS whole %s;",
            narrowed_views[i].view, narrowed_views[i].view, narrowed_views[i].clause);
    // These views pick the newest results. The newest in the selection may not be the newest
    // overall, so the views are defined again on top of the selection.
    return database_script(database, sql->str, error) &&
           database_run_generated(
               database,
               "SELECT 'CREATE TEMP' || substr(sql, 7) AS sql FROM main.sqlite_master"
               " WHERE name IN ('all_figures', 'figures', 'setbacks')",
               error);
}

static bool narrow(Database *database, const Filter *filter, GError **error) {
    return find_runs(database, filter, error) &&
           find_places(database, filter, "narrowed", "narrowed_run", error) &&
           find_problems(database, filter, error) && find_cases(database, filter, error) &&
           create_views(database, error);
}

static bool selects_runs_or_results(const Filter *filter) {
    return filter->of[OF_RUN] || filter->of[OF_CASE] || filter->since || filter->until;
}

bool selection_apply(const Selection *selection, const char *part, GError **error) {
    g_auto(Filter) filter = {0};
    return undo_selection(selection->database, error) &&
           filter_read(selection, part, &filter, error) &&
           (!(selects_runs_or_results(&filter) || filter_has_places(&filter)) ||
            narrow(selection->database, &filter, error));
}

// A card keeps its peers, and a node does not vanish because its results are old.
static bool narrow_keeping_peers(Database *database, const Filter *filter, GError **error) {
    const Filter wider = {.of = {[OF_RUN] = filter->of[OF_RUN], [OF_CASE] = filter->of[OF_CASE]},
                          .until = filter->until};
    g_autoptr(json_t) values = json_pack("{ss}", "since", filter->since ? filter->since : "");
    return narrow(database, &wider, error) &&
           database_run(database, "UPDATE temp.narrowed_period SET since = :since", values, NULL,
                        error);
}

static bool list_selected(Database *database, const Filter *filter, GError **error) {
    g_autoptr(json_t) values = json_pack("{sO}", "names", filter->host_names);
    return find_places(database, filter, "selected", "runs", error) &&
           database_script(database,
                           "CREATE TEMP TABLE selected_name (name TEXT PRIMARY KEY COLLATE NOCASE)",
                           error) &&
           database_run(
               database,
               "INSERT OR IGNORE INTO temp.selected_name SELECT value FROM json_each(:names)",
               values, NULL, error);
}

// A temporary copy of the view's definition reads the narrowed views and the earlier facts' tables,
// which the view in the file cannot see. With `keep`, the rows outlast sandbox_clear().
static bool store_fact(Database *database, const char *name, const char *definition, bool keep,
                       GError **error) {
    const char *prefix = keep ? "kept_" : "";
    g_autofree char *sql =
        format_sql("DROP VIEW IF EXISTS temp.\"%w\"; CREATE TEMP VIEW narrowed_%s;"
                   "CREATE TEMP TABLE IF NOT EXISTS \"%s%w\" AS SELECT * FROM \"narrowed_%w\";"
                   "DROP VIEW \"narrowed_%w\"",
                   name, definition, prefix, name, name, name);
    g_autofree char *copy =
        format_sql("CREATE TEMP TABLE \"%w\" AS SELECT * FROM \"kept_%w\"", name, name);
    return database_script(database, sql, error) &&
           (!keep || database_script(database, copy, error));
}

static bool store_facts(Database *database, bool keep, GError **error) {
    g_autoptr(json_t) facts = database_select(
        database,
        "SELECT name, substr(sql, length('CREATE VIEW ') + 1) AS definition FROM main.sqlite_master"
        " WHERE type = 'view' AND name GLOB 'fact_*' ORDER BY rowid",
        NULL, error);
    for (size_t i = 0; i < json_array_size(facts); i++) {
        const json_t *fact = json_array_get(facts, i);
        if (!store_fact(database, json_text_at(fact, "name"), json_text_at(fact, "definition"),
                        keep, error))
            return false;
    }
    return facts &&
           database_run_generated(database,
                                  "SELECT 'DROP VIEW IF EXISTS temp.inventory; CREATE TEMP' ||"
                                  " substr(sql, 7) AS sql"
                                  " FROM main.sqlite_master WHERE name = 'inventory'",
                                  error);
}

bool selection_store_facts(const Selection *selection, GError **error) {
    return store_facts(selection->database, false, error);
}

bool selection_apply_with_facts(const Selection *selection, const char *part, GError **error) {
    Database *database = selection->database;
    g_auto(Filter) filter = {0};
    return undo_selection(database, error) && filter_read(selection, part, &filter, error) &&
           (!selects_runs_or_results(&filter) || narrow_keeping_peers(database, &filter, error)) &&
           (!filter_has_places(&filter) || list_selected(database, &filter, error)) &&
           store_facts(database, selection->is_shared && !part, error);
}

bool selection_apply_narrowing_facts(const Selection *selection, GError **error) {
    g_auto(Filter) filter = {0};
    // Without places and --since, these are the facts that selection_apply_with_facts() keeps.
    return selection_apply(selection, NULL, error) &&
           filter_read(selection, NULL, &filter, error) &&
           store_facts(selection->database,
                       selection->is_shared && !filter_has_places(&filter) && !filter.since, error);
}
