#include "report/report.h"

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "report/sandbox.h"

#include <string.h>

char **report_names(void) {
    return installed_sql_names("reports");
}

static char *find_report(const char *name, GError **error) {
    if (strpbrk(name, "/."))
        return g_strdup(name);
    g_auto(GStrv) names = report_names();
    const int index = name_find("report", (const char *const *)names, name, error);
    if (index < 0)
        return NULL;
    g_autofree char *relative = g_strconcat(DATA_DIR "/reports/", names[index], ".sql", NULL);
    return installed_path(relative);
}

Report *report_load(const char *name, GError **error) {
    g_autoptr(Report) report = g_new0(Report, 1);
    report->path = find_report(name, error);
    if (report->path && !strpbrk(name, "/."))
        report->name = g_ascii_strdown(name, -1);
    report->sql = report->path ? expanded_sql_load(report->path, error) : NULL;
    return report->sql ? g_steal_pointer(&report) : NULL;
}

Report *report_of_command(const char *name, GError **error) {
    g_autofree char *relative = g_strconcat(DATA_DIR "/commands/", name, ".sql", NULL);
    g_autofree char *path = installed_path(relative);
    Report *report = report_load(path, error);
    if (report) {
        report->name = g_strdup(name);
        report->belongs_to_command = true;
    }
    return report;
}

void report_free(Report *report) {
    g_free(report->name);
    g_free(report->path);
    g_clear_pointer(&report->sql, expanded_sql_free);
    g_free(report);
}

char *report_description(const Report *report) {
    const char *text = report->sql->text + strspn(report->sql->text, "- ");
    return g_strndup(text, g_str_has_prefix(report->sql->text, "--") ? strcspn(text, "\r\n") : 0);
}

bool report_needs(const Report *report, const char *what) {
    g_autofree char *pattern = g_strdup_printf("^-- needs: %s\\s*$", what);
    return g_regex_match_simple(pattern, report->sql->text, G_REGEX_MULTILINE, 0);
}

bool report_select(const Report *report, const Selection *selection, GError **error) {
    if (report_needs(report, "selected facts"))
        return selection_apply_narrowing_facts(selection, error);
    return report_needs(report, "facts") ? selection_apply_with_facts(selection, NULL, error)
                                         : selection_apply(selection, NULL, error);
}

// The value of a comment line "-- KEY: value" that goes with the current statement, or NULL.
static char *find_marker_like(const Script *script, const char *key, const char *value) {
    g_autofree char *pattern =
        g_strdup_printf("^[ \\t]*--[ \\t]*%s[ \\t]*:[ \\t]*(%s)", key, value);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match_full(regex, script->start, script->rest - script->start, 0, 0, &match,
                              NULL)
               ? g_strchomp(g_match_info_fetch(match, 1))
               : NULL;
}

static char *find_marker(const Script *script, const char *key) {
    return find_marker_like(script, key, "\\w[\\w ,-]*");
}

// The columns that a comment line "-- KEY: first, second" names, or NULL.
static char **marked_columns(const Script *script, const char *key) {
    g_autofree char *list = find_marker(script, key);
    return list ? g_regex_split_simple("[, ]+", list, 0, 0) : NULL;
}

// Parses a parameter's value as the type that a line "-- param: NAME TYPE" declares. Without such a
// line, a value that looks like a number is bound as a number, so that SQL compares it numerically.
static json_t *read_value(const Report *report, const char *name, const char *text,
                          GError **error) {
    g_autofree char *pattern =
        g_strdup_printf("^--\\s*param:\\s*%s\\s+(share|number|count|switch)\\b", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *type =
        g_regex_match(regex, report->sql->text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    double real = 0;
    uint64_t count = 0;
    bool on = false;
    if (!type) {
        g_autoptr(json_t) number = json_loads(text, JSON_DECODE_ANY, NULL);
        return json_is_number(number) ? json_incref(number) : json_text(text);
    }
    if (g_str_equal(type, "share"))
        return (g_str_equal(name, "tolerance") ? parse_tolerance : parse_share)(text, &real, error)
                   ? json_real(real)
                   : NULL;
    if (g_str_equal(type, "number"))
        return parse_number(text, &real, error) ? json_real(real) : NULL;
    if (g_str_equal(type, "count"))
        return parse_count(text, &count, error) ? json_integer((json_int_t)count) : NULL;
    return parse_switch(text, &on, error) ? json_boolean(on) : NULL;
}

char **report_param_names(const Report *report) {
    GPtrArray *accepted = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRegex) regex =
        g_regex_new("(?:--.*|'[^']*')(*SKIP)(*FAIL)|[:@$]([A-Za-z_]\\w*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, report->sql->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (g_hash_table_contains(seen, name))
            continue;
        g_hash_table_add(seen, name);
        g_ptr_array_add(accepted, g_steal_pointer(&name));
    }
    g_ptr_array_add(accepted, NULL);
    return (char **)g_ptr_array_free(accepted, false);
}

int report_param_find(const char *const *names, const char *param, GError **error) {
    g_autofree char *key = g_strndup(param, strcspn(param, "="));
    if (strchr(param, '='))
        return name_find("parameter", names, key, error);
    FAIL(error, ERROR_INPUT, "--param %s: expected KEY=VALUE", param);
    return -1;
}

static json_t *read_params(const Report *report, const char *const *params, GError **error) {
    g_auto(GStrv) accepted = report_param_names(report);
    const char *const *names = (const char *const *)accepted;
    g_autoptr(json_t) values = json_object();
    for (; params && *params; params++) {
        const int index = report_param_find(names, *params, error);
        if (index < 0)
            return NULL;
        const char *text = strchr(*params, '=') + 1;
        if (!json_put(values, names[index], read_value(report, names[index], text, error))) {
            g_prefix_error(error, "--param %s: ", names[index]);
            return NULL;
        }
    }
    return g_steal_pointer(&values);
}

static void bind_params(sqlite3_stmt *statement, const json_t *values) {
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        const char *name = sqlite3_bind_parameter_name(statement, i);
        bind_json(statement, i, name ? json_object_get(values, name + 1) : NULL);
    }
}

// A report's file has its sections first. The lines "-- part: brief", "-- part: charts" and
// "-- part: metrics" start the other parts, which only some formats need.
typedef enum { PART_SECTIONS, PART_BRIEF, PART_CHARTS, PART_METRICS } Part;

// Returns the start of the part's line, or NULL if the report has no such part.
static const char *find_part(const Report *report, const char *name) {
    g_autofree char *pattern = g_strdup_printf("^-- part: %s\\s*$", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    return g_regex_match(regex, report->sql->text, 0, &match) &&
                   g_match_info_fetch_pos(match, 0, &start, NULL)
               ? report->sql->text + start
               : NULL;
}

typedef struct {
    Script script;
    Part part;
    const char *end; // of the part, or NULL for the end of the file
    Output *output;
    const char *wanted; // the one section to give, or NULL
    GPtrArray *names;   // of the sections so far
    char *next_name;    // from a marker, for the next statement with rows
    bool gave_any, is_main_only;
    bool has_brief;     // the output gets the brief
    bool is_brief_only; // the output gets the brief, and none of the sections
} ReportRun;

static bool is_wanted(const ReportRun *run, const char *name) {
    if (output_format(run->output) == FORMAT_PROMETHEUS)
        return run->part == PART_METRICS;
    if (run->part == PART_SECTIONS && run->is_brief_only)
        return false;
    const bool one_only = run->is_main_only || output_format(run->output) == FORMAT_CSV;
    if (one_only && run->gave_any)
        return false;
    if (run->wanted)
        return g_ascii_strcasecmp(name, run->wanted) == 0;
    // A report that has nothing but its verdict gives that.
    return !one_only || !g_str_equal(name, "verdict") ||
           !g_regex_match_simple("\\bselect\\b", run->script.rest, G_REGEX_CASELESS, 0);
}

static bool run_statement(ReportRun *run, sqlite3_stmt *statement, GError **error) {
    g_autofree char *marked = find_marker(&run->script, "section");
    if (marked) {
        g_free(run->next_name);
        run->next_name = g_ascii_strdown(marked, -1);
    }
    if (sqlite3_column_count(statement) == 0)
        return script_execute(&run->script, statement, NULL, NULL, error);

    const guint number = run->names->len + 1;
    char *name = run->next_name ? g_steal_pointer(&run->next_name)
                 : number == 1  ? g_strdup("main")
                                : g_strdup_printf("table_%u", number);
    g_ptr_array_add(run->names, name);
    const bool to_stderr = run->is_main_only && g_str_equal(name, "verdict");
    if (!to_stderr && !is_wanted(run, name))
        return true;
    run->gave_any |= !to_stderr;
    g_auto(GStrv) heading = marked_columns(&run->script, "heading");
    g_auto(GStrv) messages = marked_columns(&run->script, "render");
    const bool is_brief = run->part == PART_BRIEF;
    g_autofree char *title = is_brief || run->part == PART_METRICS
                                 ? find_marker_like(&run->script, "title", ".+")
                                 : NULL;
    const char *const sentences[] = {sqlite3_column_name(statement, 0), NULL};
    const Section section = {.name = name,
                             .title = title,
                             .is_in_brief = is_brief && run->has_brief,
                             .heading = (const char *const *)heading,
                             .to_stderr = to_stderr,
                             .messages = is_brief && brief_takes_sentences(name)
                                             ? sentences
                                             : (const char *const *)messages};
    return script_execute(&run->script, statement, &section, run->output, error);
}

static bool run_statements(ReportRun *run, const json_t *values, GError **error) {
    for (;;) {
        if (run->end &&
            skip_comments(run->script.rest ? run->script.rest : run->script.text) > run->end)
            return true;
        g_autoptr(sqlite3_stmt) statement = NULL;
        if (!script_next(&run->script, &statement, error))
            return false;
        if (!statement)
            return true;
        bind_params(statement, values);
        if (!run_statement(run, statement, error))
            return false;
    }
}

static void begin_page_section(Page *page, const Report *report) {
    PageSection *page_section = page_add_section(page);
    g_autofree char *description = report_description(report),
                    *file = g_path_get_basename(report->path);
    page_section->question = g_strdup(description[0] ? description : file);
    page_section->sql = g_strdup(report->sql->text);
    page_section->command =
        g_strconcat("gpuvet report ", report->name ? report->name : report->path, NULL);
}

// The metrics follow from the sections alone, so the parts between are passed over.
static bool run_metrics(ReportRun *run, const char *metrics, const json_t *values, GError **error) {
    if (!metrics)
        return FAIL(error, ERROR_INPUT,
                    "--format prometheus: this report has no metrics; `gpuvet report fleet` and "
                    "`gpuvet healthcheck` have");
    if (run->wanted)
        return FAIL(error, ERROR_INPUT,
                    "--format prometheus gives all metrics, and takes no --section");
    run->is_main_only = false;
    if (!run_statements(run, values, error))
        return false;
    run->part = PART_METRICS;
    run->script.rest = metrics;
    run->end = NULL;
    return run_statements(run, values, error);
}

// Runs the parts that the output needs. --section can also name a section of the brief.
static bool run_parts(ReportRun *run, const Report *report, const json_t *values, GError **error) {
    const char *brief = find_part(report, "brief"), *charts = find_part(report, "charts"),
               *metrics = find_part(report, "metrics");
    if (brief && charts && charts < brief)
        return FAIL(error, ERROR_INPUT, "%s: the part 'brief' must come before the part 'charts'",
                    report->path);
    if (metrics && ((brief && brief > metrics) || (charts && charts > metrics)))
        return FAIL(error, ERROR_INPUT, "%s: the part 'metrics' must come last", report->path);
    const char *brief_end = charts ? charts : metrics;
    run->end = brief ? brief : brief_end;
    if (output_format(run->output) == FORMAT_PROMETHEUS)
        return run_metrics(run, metrics, values, error);
    const bool is_page = output_page(run->output) != NULL;
    run->has_brief = brief && !run->wanted && output_is_text(run->output);
    run->is_brief_only = run->has_brief && output_format(run->output) == FORMAT_TABLE &&
                         !output_shows_all(run->output);
    if (run->has_brief) {
        g_autofree char *question = report_description(report);
        output_begin_brief(run->output, question);
    }
    if (!run_statements(run, values, error))
        return false;
    run->part = PART_BRIEF;
    run->end = brief_end;
    if ((run->has_brief || is_page || (run->wanted && !run->gave_any)) &&
        !run_statements(run, values, error))
        return false;
    run->part = PART_CHARTS;
    run->end = metrics;
    return !is_page || run_statements(run, values, error);
}

bool report_run(const Report *report, Database *database, const char *const *params,
                const char *section, Output *output, GError **error) {
    g_autoptr(json_t) values = read_params(report, params, error);
    if (values && output_shows_all(output))
        json_put(values, "all", json_true());
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    ReportRun run = {.script = script_of_file(database, report->path, report->sql),
                     .output = output,
                     .wanted = section,
                     .names = names,
                     .is_main_only =
                         report->belongs_to_command && !section && !output_is_text(output)};
    Page *page = output_page(output);
    if (page)
        begin_page_section(page, report);
    const bool ran = values && run_parts(&run, report, values, error);
    g_free(run.next_name);
    if (!ran || run.gave_any)
        return ran;
    if (!section)
        return FAIL(error, ERROR_INPUT, "%s has no SELECT", report->path);
    g_ptr_array_add(names, NULL);
    return name_find("section", (const char *const *)names->pdata, section, error) >= 0;
}

void gate_add(Gate *gate, ExitStatus status) {
    gate->is_set = true;
    gate->status = worse_status(gate->status, status);
}

bool gate_add_report(Gate *gate, const Report *report, Database *database, GError **error) {
    int64_t exists = 0;
    if (!database_run(database,
                      "SELECT 1 FROM sqlite_temp_master WHERE name = 'exit_status' COLLATE NOCASE",
                      NULL, &exists, error))
        return false;
    if (!exists)
        return true;
    Script script = {.database = database,
                     .source = "exit_status",
                     .text = "SELECT DISTINCT status AS status FROM temp.exit_status"};
    g_autoptr(json_t) rows = script_select(&script, error);
    if (!rows)
        return false;
    gate_add(gate, EXIT_OK);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *cell = json_object_get(json_array_get(rows, i), "status");
        const json_int_t status = json_is_integer(cell) ? json_integer_value(cell) : -1;
        if (status != EXIT_OK && status != EXIT_FAILED && status != EXIT_INCOMPLETE)
            return FAIL(error, ERROR_INPUT, "%s: the status in exit_status must be 0, 1 or 3",
                        report->path);
        gate_add(gate, (ExitStatus)status);
    }
    return true;
}
