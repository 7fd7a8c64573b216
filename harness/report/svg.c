#include "report/svg.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/gnuplot.h"

#include <string.h>

typedef struct {
    double width, height;
} Size;

static char *replace_all(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

// Users' text is masked until the last step, so that none of the patterns can match in it.
// The panel goes below what `whole` covers, and is added to that.
static bool append_panel(GString *markup, const Chart *chart, json_t *panel, unsigned number,
                         Size *whole, GError **error) {
    g_autofree char *svg = gnuplot_draw(chart, panel, error);
    if (!svg)
        return false;
    char *box = strstr(svg, "viewBox=\"0 0 ");
    const char *opening_end = box ? strchr(box, '>') : NULL;
    if (!opening_end)
        return FAIL(error, ERROR_FAILED, "gnuplot's SVG has no size");
    const double width = g_ascii_strtod(box + strlen("viewBox=\"0 0 "), &box);
    const double height = g_ascii_strtod(box, NULL);
    g_autofree char *prefix = g_strdup_printf("\\0c%u-", number);
    g_autofree char *lean = replace_all(
        opening_end + 1, "<title>[^<]*</title>|<desc>[^<]*</desc>|\\t|(?<=\\n)\\s+", "");
    g_autofree char *apart = replace_all(lean, "\\sid=['\"]|href=['\"]#|url\\(#", prefix);
    // The margins are reckoned for Arial, so its stand-in is scaled as in style.css's tables.
    g_string_append_printf(markup,
                           "<svg role=\"img\" y=\"%g\" width=\"%g\" height=\"%g\" "
                           "viewBox=\"0 0 %g %g\" style=\"font-size-adjust: ch-width .556\" "
                           "text-rendering=\"geometricPrecision\">",
                           whole->height, width, height, width, height);
    append_element(markup, "title", json_string_value(json_object_get(chart->settings, "title")));
    append_unmasked(markup, apart);
    *whole = (Size){MAX(whole->width, width), whole->height + height};
    return true;
}

bool svg_append_panel(GString *markup, const Chart *chart, json_t *panel, unsigned *drawings,
                      GError **error) {
    return append_panel(markup, chart, panel, ++*drawings, &(Size){0}, error);
}

// A map is laid out by the browser, and so has no SVG.
static const Chart *find_chart(const Page *page, const char *name, GError **error) {
    const PageSection *page_section = page->sections->len ? page->sections->pdata[0] : NULL;
    g_autoptr(GPtrArray) charts = g_ptr_array_new();
    for (guint i = 0; page_section && i < page_section->charts->len; i++)
        if (!chart_is(page_section->charts->pdata[i], "map"))
            g_ptr_array_add(charts, page_section->charts->pdata[i]);
    if (!charts->len) {
        FAIL(error, ERROR_INPUT,
             "this report has no chart for these results; --format html gives its tables");
        return NULL;
    }
    g_autofree const char **names = g_new0(const char *, charts->len + 1);
    for (guint i = 0; i < charts->len; i++)
        names[i] = ((const Chart *)charts->pdata[i])->name;
    const int index = name ? name_find("chart", names, name, error) : 0;
    if (!name && names[1]) {
        g_autofree char *others = g_strjoinv(", ", (char **)names + 1);
        log_notice("this is the chart %s; --section gives the others: %s", names[0], others);
    }
    return index < 0 ? NULL : charts->pdata[index];
}

char *svg_document(const Page *page, const char *name, GError **error) {
    enum { TITLE_HEIGHT = 28 };
    const Chart *chart = find_chart(page, name, error);
    if (!chart)
        return NULL;
    g_autoptr(GString) body = g_string_new(NULL);
    append_element(body, "text x=\"8\" y=\"20\" font-family=\"Arial, sans-serif\" font-size=\"16\"",
                   json_text_at(chart->settings, "title"));
    Size whole = {0, TITLE_HEIGHT};
    unsigned drawings = 0;
    const char *title = NULL;
    json_t *panel = NULL;
    json_object_foreach (chart->panels, title, panel)
        if (!append_panel(body, chart, panel, ++drawings, &whole, error))
            return NULL;
    g_autofree char *omissions = chart_omissions(chart);
    if (omissions)
        log_notice("left out of the chart: %s; --select narrows it to fewer", omissions);
    return g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s\n</svg>\n",
        whole.width, whole.height, whole.width, whole.height, body->str);
}
