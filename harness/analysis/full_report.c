#include "analysis/full_report.h"

#include "base/files.h"
#include "base/text.h"
#include "report/sandbox.h"

// With these, a fleet's page stays small enough to mail and to print.
enum { MOST_ROWS = 240, SAMPLE_ROWS = 30, MOST_PANELS = 4, MOST_VERDICTS = 40 };

static Report *load_page_sql(const char *name, GError **error) {
    g_autofree char *relative = g_strconcat(DATA_DIR "/charts/page/", name, ".sql", NULL);
    g_autofree char *path = installed_path(relative);
    return report_load(path, error);
}

static const json_t *find_entry(const json_t *contents, const char *name) {
    for (size_t i = 0; i < json_array_size(contents); i++)
        if (g_str_equal(json_text_at(json_array_get(contents, i), "report"), name))
            return json_array_get(contents, i);
    return NULL;
}

// Returns an object for each report. A report that contents.sql does not list has only the member
// `report`.
static json_t *read_contents(const ReportRequest *request, GError **error) {
    g_autoptr(Report) sql = load_page_sql("contents", error);
    Selection shared = request->selection;
    shared.is_shared = true;
    if (!sql || !report_select(sql, &shared, error))
        return NULL;
    Script script = script_of_file(request->selection.database, sql->path, sql->sql);
    json_t *contents = script_select(&script, error);
    if (!contents)
        return NULL;
    g_auto(GStrv) names = report_names();
    for (char **name = names; *name; name++)
        if (!find_entry(contents, *name))
            json_array_append_new(contents, json_pack("{so}", "report", json_text(*name)));
    return contents;
}

static bool check_params(const GPtrArray *reports, char *const *params, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < reports->len; i++) {
        g_auto(GStrv) names = report_dispatch_param_names(reports->pdata[i]);
        for (char **name = names; *name; name++)
            if (!g_ptr_array_find_with_equal_func(known, *name, g_str_equal, NULL))
                g_ptr_array_add(known, g_strdup(*name));
    }
    g_ptr_array_add(known, NULL);
    for (; params && *params; params++)
        if (report_param_find((const char *const *)known->pdata, *params, error) < 0)
            return false;
    return true;
}

// The table `gaps`, which lists what was not measured, does not count as a result.
static bool has_results(const PageSection *section) {
    for (guint i = 0; i < section->tables->len; i++)
        if (g_strcmp0(((const HtmlTable *)section->tables->pdata[i])->name, "gaps") != 0)
            return true;
    return section->charts->len > 0;
}

static bool applies_to_data(const json_t *entry) {
    const json_t *applies = json_object_get(entry, "applies");
    return !json_is_integer(applies) || json_integer_value(applies);
}

// `check` and `tender` both take a job. Where the page has a tender, a job without an order is for
// the tender alone.
static bool is_for_tender_alone(const Report *report, const json_t *contents, char *const *params) {
    const json_t *tender = find_entry(contents, "tender");
    return g_strcmp0(report->name, "check") == 0 && !param_value(params, "order") && tender &&
           applies_to_data(tender);
}

// `cost` and `host` both take a workload. Where the page has `host` and no offers, a workload
// without quotes is for `host` alone.
static bool is_for_host_alone(const Report *report, const json_t *contents, char *const *params) {
    return g_strcmp0(report->name, "cost") == 0 && param_value(params, "work") &&
           !param_value(params, "quotes") && !applies_to_data(find_entry(contents, "cost")) &&
           applies_to_data(find_entry(contents, "host"));
}

// Gives the section the role on the first screen that contents.sql has for its report.
static void assign_role(Page *page, PageSection *section, const json_t *entry) {
    section->must_pass = json_integer_value(json_object_get(entry, "must_pass")) != 0;
    if (json_integer_value(json_object_get(entry, "gives_scope")) && section->brief && !page->scope)
        page->scope = section->brief->scope->len ? g_strdup(section->brief->scope->pdata[0])
                                                 : g_strdup("No device was measured.");
    for (guint i = 0; i < section->charts->len; i++) {
        const Chart *chart = section->charts->pdata[i];
        if (g_str_equal(chart->name, json_text_at(entry, "opening_chart")))
            section->opening_chart = chart;
    }
}

static void add_unanswered(Page *page, const Report *report, const char *cause) {
    PageSection *section = page_add_section(page);
    g_autofree char *sentence = g_strdup_printf("Not answered: %s.", cause);
    section->question = report_description(report);
    g_ptr_array_add(section->verdicts, text_printable(sentence));
}

static bool add_report(const ReportRequest *request, const Report *report, const json_t *entry,
                       GError **error) {
    g_auto(GStrv) keys = report_dispatch_param_names(report);
    g_autofree char **params = params_among(request->params, (const char *const *)keys, true);
    // The report `accuracy` has a parameter `precision` too, so that one alone asks for no command.
    const bool is_asked_for =
        report->belongs_to_command && params[0] && (params[1] || !param_value(params, "precision"));
    if (!applies_to_data(entry) && !is_asked_for && !param_value(params, "weights"))
        return true;
    Gate gate = {0};
    ReportRequest own = *request;
    own.params = params;
    own.selection.is_shared = true;
    own.gate = &gate;
    Page *page = output_page(request->output);
    const guint before = page->sections->len;
    if (!report_dispatch_run(report, &own, error)) {
        // Imported offers that cannot be ranked must not cost the page all its other answers.
        if (!report->belongs_to_command || is_asked_for)
            return false;
        g_ptr_array_set_size(page->sections, (int)before);
        add_unanswered(page, report, (*error)->message);
        g_clear_error(error);
        gate_add(&gate, EXIT_INCOMPLETE);
    }
    if (request->gate && gate.is_set)
        gate_add(request->gate, gate.status);
    PageSection *section = page_last_section(page);
    section->state = gate.status == EXIT_FAILED       ? STATE_FAIL
                     : gate.status == EXIT_INCOMPLETE ? STATE_UNPROVEN
                                                      : STATE_NONE;
    assign_role(page, section, entry);
    if (!json_is_integer(json_object_get(entry, "applies")) && !has_results(section) &&
        page_section_state(section) != STATE_FAIL)
        g_ptr_array_remove(page->sections, section);
    return true;
}

static bool add_appendix(const ReportRequest *request, const char *name, GError **error) {
    ReportRequest own = *request;
    own.params = NULL;
    own.selection.is_shared = true;
    g_autoptr(Report) sql = load_page_sql(name, error);
    if (!sql || !report_dispatch_run(sql, &own, error))
        return false;
    PageSection *section = page_last_section(output_page(request->output));
    section->is_appendix = true;
    g_clear_pointer(&section->command, g_free);
    g_clear_pointer(&section->sql, g_free);
    return true;
}

bool full_report_fill(const ReportRequest *request, GError **error) {
    Page *page = output_page(request->output);
    page->title = g_strdup("GPU test report");
    page->most_rows = MOST_ROWS;
    page->sample_rows = SAMPLE_ROWS;
    page->most_panels = MOST_PANELS;
    page->most_verdicts = MOST_VERDICTS;
    g_autoptr(json_t) contents = read_contents(request, error);
    if (!contents)
        return false;
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    for (size_t i = 0; i < json_array_size(contents); i++) {
        Report *report =
            report_dispatch_load(json_text_at(json_array_get(contents, i), "report"), error);
        if (!report)
            return false;
        g_ptr_array_add(reports, report);
    }
    if (!check_params(reports, request->params, error))
        return false;
    for (guint i = 0; i < reports->len; i++)
        if (!is_for_tender_alone(reports->pdata[i], contents, request->params) &&
            !is_for_host_alone(reports->pdata[i], contents, request->params) &&
            !add_report(request, reports->pdata[i], json_array_get(contents, i), error))
            return false;
    return add_appendix(request, "systems", error) && add_appendix(request, "jobs", error) &&
           add_appendix(request, "method", error);
}
