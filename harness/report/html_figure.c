#include "report/html_figure.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/html_bars.h"
#include "report/html_map.h"
#include "report/svg.h"

enum { OPEN_PANELS = 2 };

static bool append_panels(HtmlWriter *writer, const Chart *chart, size_t most_open,
                          GError **error) {
    g_autoptr(GString) markup = g_string_new(NULL);
    const size_t count = json_object_size(chart->panels);
    size_t drawn = 0;
    const char *title = NULL;
    json_t *panel = NULL;
    json_object_foreach (chart->panels, title, panel) {
        if (drawn++ == most_open)
            g_string_append_printf(
                markup, "<details class=\"panels\"><summary>%zu more panel%s</summary>\n",
                count - most_open, plural(count - most_open));
        g_string_append(markup, "<div class=\"panel\">");
        if (!svg_append_panel(markup, chart, panel, &writer->drawings, error))
            return false;
        g_string_append(markup, "</div>\n");
    }
    g_string_append_printf(writer->html, "%s%s", markup->str,
                           count > most_open ? "</details>\n" : "");
    return true;
}

static void append_missing(HtmlWriter *writer, const char *cause) {
    g_autofree char *note = g_strdup_printf("This chart is missing: %s.", cause);
    append_element(writer->html, "p class=\"missing\"", note);
    if (!writer->gave_notice)
        log_notice("the page lacks charts: %s", cause);
    writer->gave_notice = true;
}

void html_figure_append(HtmlWriter *writer, const PageSection *page_section, const Chart *chart,
                        FigurePlace place) {
    GString *html = writer->html;
    const char *given = json_text_at(chart->settings, "title");
    g_autofree char *title = given[0] ? g_strdup(given) : name_as_title(chart->name);
    g_autofree char *omissions = chart_omissions(chart);
    g_autoptr(GError) problem = NULL;
    // The page of a single report has room for every panel.
    const bool folds_panels = place == FIGURE_MAIN && writer->page->title;
    g_string_append(html, "<figure>\n");
    append_element(html, "h3", title);
    if (chart_is(chart, "map"))
        html_map_append(html, chart);
    else if (place == FIGURE_OPENING && chart_is(chart, "ranges"))
        html_bars_append(html, chart);
    else if (!append_panels(writer, chart, folds_panels ? OPEN_PANELS : SIZE_MAX, &problem))
        append_missing(writer, problem->message);
    if (omissions && !problem)
        html_append_omission(html, omissions, page_section, chart->name, true);
    append_element(html, "figcaption",
                   json_string_value(json_object_get(chart->settings, "caption")));
    g_string_append(html, "</figure>\n");
}
