#include "report/html.h"

#include "base/files.h"
#include "base/text.h"
#include "base/version.h"
#include "report/escape.h"
#include "report/html_table.h"
#include "report/svg.h"
#include "report/verdict_order.h"

#include <string.h>

enum { LONGEST_VERDICT = 2000 };

typedef struct {
    const Page *page;
    GString *html;
    unsigned drawings;
    bool has_summary, gave_notice;
} HtmlWriter;

static void append_omission(GString *html, const char *what, const PageSection *page_section,
                            const char *section, bool is_chart) {
    g_string_append_printf(html, "<p class=\"note\">Left out: %s.", what);
    if (page_section->command) {
        g_autofree char *command = g_strdup_printf("%s --section %s%s", page_section->command,
                                                   section, is_chart ? " --format svg" : "");
        g_string_append(html, " With this page's options, ");
        append_element(html, "code", command);
        g_string_append(html,
                        is_chart ? " draws what <code>--select</code> picks." : " gives all.");
    } else {
        g_string_append(html, " The SQL gives all, through <code>gpuvet query</code>.");
    }
    g_string_append(html, "</p>\n");
}

static void append_sql(GString *html, const char *summary, const char *sql) {
    if (!sql)
        return;
    g_autofree char *trimmed = g_strstrip(g_strdup(sql));
    g_string_append_printf(html, "<details><summary>%s</summary>", summary);
    append_element(html, "pre", trimmed);
    g_string_append(html, "</details>\n");
}

typedef enum { IN_SUMMARY, AFTER_SUMMARY, ALL } Portion;

// Appends a portion of the section's verdicts, in the report's order and up to the page's limit.
// Returns how many it appended.
static size_t append_verdicts(const HtmlWriter *writer, const PageSection *page_section,
                              Portion portion, const char *heading) {
    const VerdictOrder order = verdict_order(page_section->verdicts);
    g_autofree size_t *ranks = order.ranks;
    const size_t first = portion == AFTER_SUMMARY ? order.summary_count : 0;
    const size_t end =
        MIN(portion == IN_SUMMARY ? order.summary_count : writer->page->most_verdicts,
            page_section->verdicts->len);
    if (first >= end)
        return 0;
    append_element(writer->html, "h3", heading);
    g_string_append(writer->html, "<ul>\n");
    for (guint i = 0; i < page_section->verdicts->len; i++) {
        if (ranks[i] < first || ranks[i] >= end)
            continue;
        g_autofree char *sentence =
            text_shortened(page_section->verdicts->pdata[i], LONGEST_VERDICT);
        append_element(writer->html, "li", sentence);
        g_string_append_c(writer->html, '\n');
    }
    g_string_append(writer->html, "</ul>\n");
    return end - first;
}

static void append_summary(const HtmlWriter *writer) {
    GString *html = writer->html;
    g_string_append(html, "<section id=\"verdicts\">\n<h2>Verdicts</h2>\n");
    for (guint i = 0; i < writer->page->sections->len; i++) {
        const PageSection *page_section = writer->page->sections->pdata[i];
        if (page_section->is_appendix || !page_section->verdicts->len)
            continue;
        g_string_append(html, "<div class=\"verdict\">\n<h3>");
        append_escaped(html, page_section->title);
        g_string_append_printf(html, " <a href=\"#part-%u\">evidence in part %u</a></h3>\n", i + 1,
                               i + 1);
        const size_t more =
            page_section->verdicts->len - append_verdicts(writer, page_section, IN_SUMMARY, NULL);
        if (more)
            g_string_append_printf(html, "<p class=\"note\">And %zu more: see part %u.</p>\n", more,
                                   i + 1);
        g_string_append(html, "</div>\n");
    }
    g_string_append(html, "</section>\n");
}

static void append_chart(HtmlWriter *writer, const PageSection *page_section, const Chart *chart) {
    GString *html = writer->html;
    const char *given = json_text_at(chart->settings, "title");
    g_autofree char *title = given[0] ? g_strdup(given) : name_as_title(chart->name);
    g_autoptr(GError) problem = NULL;
    g_string_append(html, "<figure>\n<figcaption>");
    append_element(html, "h3", title);
    append_element(html, "p", json_string_value(json_object_get(chart->settings, "caption")));
    g_string_append(html, "</figcaption>\n");
    g_autofree char *omissions = chart_omissions(chart);
    if (!svg_append_panels(html, chart, &writer->drawings, &problem)) {
        g_autofree char *note = g_strdup_printf("This chart is missing: %s.", problem->message);
        append_element(html, "p class=\"missing\"", note);
        if (!writer->gave_notice)
            log_notice("the page lacks charts: %s", problem->message);
        writer->gave_notice = true;
    } else if (omissions) {
        append_omission(html, omissions, page_section, chart->name, true);
    }
    append_sql(html, "SQL", chart->sql);
    g_string_append(html, "</figure>\n");
}

static void append_table(GString *html, const PageSection *page_section, const HtmlTable *table) {
    g_autofree char *title = table->name ? name_as_title(table->name) : NULL;
    append_element(html, "h3", title);
    html_table_append(html, table);
    g_autofree char *rows =
        g_strdup_printf("%zu more row%s", table->rows_left_out, plural(table->rows_left_out));
    if (table->rows_left_out)
        append_omission(html, rows, page_section, table->name, false);
    append_sql(html, "SQL", table->sql);
}

static void append_page_section(HtmlWriter *writer, const PageSection *page_section, guint number) {
    GString *html = writer->html;
    const size_t count = page_section->verdicts->len, most = writer->page->most_verdicts;
    g_string_append_printf(html, "<section id=\"part-%u\">\n", number);
    if (writer->has_summary) {
        g_autofree char *title = g_strdup_printf("%u. %s", number, page_section->title);
        append_element(html, "h2", title);
        append_element(html, "p class=\"lead\"", page_section->description);
    }
    if (page_section->is_appendix)
        append_verdicts(writer, page_section, ALL, NULL);
    else if (writer->has_summary)
        append_verdicts(writer, page_section, AFTER_SUMMARY, "Further verdicts");
    else
        append_verdicts(writer, page_section, ALL, "Verdict");
    if (count > most) {
        g_autofree char *what =
            g_strdup_printf("%zu more sentence%s", count - most, plural(count - most));
        append_omission(html, what, page_section, "verdict", false);
    }
    for (guint i = 0; i < page_section->charts->len; i++)
        append_chart(writer, page_section, page_section->charts->pdata[i]);
    for (guint i = 0; i < page_section->tables->len; i++)
        append_table(html, page_section, page_section->tables->pdata[i]);
    append_sql(html, "The whole report's SQL, with the verdict's", page_section->sql);
    g_string_append(html, "</section>\n");
}

// The policy has the browser refuse any script or request, should one ever get into the page.
static void append_head(GString *html, const char *title, const char *style) {
    g_string_append(html,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n");
    append_element(html, "title", title);
    g_string_append_printf(html, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
}

static const char *title_of(const Page *page) {
    const PageSection *first = page->sections->len ? page->sections->pdata[0] : &(PageSection){0};
    return page->title ? page->title : first->description ? first->description : "gpuvet";
}

char *html_document(const Page *page, GError **error) {
    g_autofree char *path = installed_path(DATA_DIR "/charts/page/style.css"), *style = NULL;
    if (!g_file_get_contents(path, &style, NULL, error))
        return NULL;
    const char *title = title_of(page);
    HtmlWriter writer = {page, g_string_new(NULL), .has_summary = page->title != NULL};
    append_head(writer.html, title, style);
    append_element(writer.html, "h1", title);
    append_element(writer.html, "p class=\"lead\"", page->subtitle);
    if (writer.has_summary)
        append_summary(&writer);
    for (guint i = 0; i < page->sections->len; i++)
        append_page_section(&writer, page->sections->pdata[i], i + 1);
    g_autofree char *maker = g_strconcat("Written by gpuvet ", gpuvet_version, NULL);
    append_element(writer.html, "footer", maker);
    g_string_append(writer.html, "\n</body>\n</html>\n");
    return g_string_free(writer.html, false);
}
