#include "analysis/full_report.h"

#include "base/files.h"
#include "base/text.h"
#include "report/sandbox.h"

#include <string.h>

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

// Sets the page's title, and returns an object for each report. A report that contents.sql does not
// list has no member `applies`.
static json_t *read_contents(const ReportRequest *request, GError **error) {
    g_autoptr(Report) sql = load_page_sql("contents", error);
    Selection shared = request->selection;
    shared.is_shared = true;
    if (!sql || !report_select(sql, &shared, error))
        return NULL;
    Script script = script_of_file(request->selection.database, sql->path, sql->sql);
    g_autoptr(json_t) cover = script_select(&script, error);
    json_t *contents = cover ? script_select(&script, error) : NULL;
    if (!contents)
        return NULL;
    Page *page = output_page(request->output);
    page->title = g_strdup(json_text_at(json_array_get(cover, 0), "title"));
    page->subtitle = text_printable(json_text_at(json_array_get(cover, 0), "subtitle"));
    g_auto(GStrv) names = report_names();
    for (char **name = names; *name; name++) {
        g_autofree char *title = name_as_title(*name);
        if (!find_entry(contents, *name))
            json_array_append_new(contents, json_pack("{soso}", "report", json_text(*name), "title",
                                                      json_text(title)));
    }
    return contents;
}

static bool check_params(const GPtrArray *reports, char *const *params, GError **error) {
    g_autoptr(GPtrArray) currency = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < reports->len; i++) {
        g_auto(GStrv) names = report_dispatch_param_names(reports->pdata[i]);
        for (char **name = names; *name; name++)
            if (!g_ptr_array_find_with_equal_func(currency, *name, g_str_equal, NULL))
                g_ptr_array_add(currency, g_strdup(*name));
    }
    g_ptr_array_add(currency, NULL);
    for (; params && *params; params++) {
        g_autofree char *key = g_strndup(*params, strcspn(*params, "="));
        if (!strchr(*params, '='))
            return FAIL(error, ERROR_INPUT, "--param %s: expected KEY=VALUE", *params);
        if (name_find("parameter", (const char *const *)currency->pdata, key, error) < 0)
            return false;
    }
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

static bool add_report(const ReportRequest *request, const Report *report, const json_t *entry,
                       GError **error) {
    g_auto(GStrv) keys = report_dispatch_param_names(report);
    g_autofree char **params = params_among(request->params, (const char *const *)keys, true);
    const json_t *applies = json_object_get(entry, "applies");
    const bool is_asked_for = report->belongs_to_command && params[0];
    if (!applies_to_data(entry) && !is_asked_for && !param_value(params, "weights"))
        return true;
    ReportRequest own = *request;
    own.params = params;
    own.selection.is_shared = true;
    Page *page = output_page(request->output);
    const guint before = page->sections->len;
    if (!report_dispatch_run(report, &own, error)) {
        // Imported offers that cannot be ranked must not cost the page all its other answers.
        if (!report->belongs_to_command || is_asked_for)
            return false;
        g_ptr_array_set_size(page->sections, (int)before);
        g_autofree char *sentence = g_strdup_printf("Not answered: %s.", (*error)->message);
        g_ptr_array_add(page_add_section(page)->verdicts, text_printable(sentence));
        g_clear_error(error);
        if (request->gate)
            gate_add(request->gate, EXIT_INCOMPLETE);
    }
    PageSection *section = page_last_section(page);
    section->title = g_strdup(json_text_at(entry, "title"));
    if (!json_is_integer(applies) && !has_results(section))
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
    section->title = g_steal_pointer(&section->description);
    g_clear_pointer(&section->command, g_free);
    g_clear_pointer(&section->sql, g_free);
    return true;
}

bool full_report_fill(const ReportRequest *request, GError **error) {
    Page *page = output_page(request->output);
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
    return add_appendix(request, "method", error) && add_appendix(request, "jobs", error) &&
           add_appendix(request, "systems", error);
}
