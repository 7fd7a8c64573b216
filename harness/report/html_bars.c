#include "report/html_bars.h"

#include "report/escape.h"

#include <math.h>
#include <string.h>

static const char *text_of(const Chart *chart, const json_t *row, const char *key) {
    return json_string_value(chart_value(chart, row, key));
}

// Returns the rows of all the panel's series, in their order.
static json_t *rows_of(json_t *panel) {
    json_t *all = json_array(), *rows = NULL;
    const char *series = NULL;
    json_object_foreach (panel, series, rows)
        json_array_extend(all, rows);
    return all;
}

static double greatest_x(const json_t *rows) {
    double greatest = G_MINDOUBLE;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        greatest = fmax(fmax(greatest, json_number_at(row, "x")),
                        fmax(json_number_at(row, "x_high"), json_number_at(row, "from_x")));
    }
    return greatest;
}

static void append_span(GString *html, const char *class, double from, double to, double whole) {
    g_string_append_printf(html, "<i class=\"%s\" style=\"left:%.1f%%;width:%.1f%%\"></i>", class,
                           100 * fmax(from, 0) / whole, 100 * fmax(to - fmax(from, 0), 0) / whole);
}

static void append_bar(GString *html, const Chart *chart, const json_t *row, double whole) {
    const char *name = text_of(chart, row, "name"), *axis = text_of(chart, row, "x_label");
    const double x = json_number_at(row, "x");
    g_autofree char *value =
        axis && strchr(axis, '%') ? g_strdup_printf("%.0f%%", x) : g_strdup_printf("%.3g", x);
    g_string_append(html, "<div class=\"bar\"><span>");
    append_escaped(html, name ? name : "");
    append_element(html, "small", text_of(chart, row, "series"));
    append_element(html, "small", text_of(chart, row, "label"));
    g_string_append(html, "</span>");
    append_element(html, "b", value);
    g_string_append(html, "<div>");
    append_span(html, "mark", 0, json_number_at(row, "from_x"), whole);
    append_span(html, "value", 0, x, whole);
    if (json_number_at(row, "x_high") > json_number_at(row, "x_low"))
        append_span(html, "range", json_number_at(row, "x_low"), json_number_at(row, "x_high"),
                    whole);
    g_string_append(html, "</div></div>\n");
}

void html_bars_append(GString *html, const Chart *chart) {
    const char *title = NULL;
    json_t *panel = NULL;
    json_object_foreach (chart->panels, title, panel) {
        g_autoptr(json_t) rows = rows_of(panel);
        const double whole = greatest_x(rows);
        append_element(html, "h4", text_of(chart, json_array_get(rows, 0), "panel"));
        for (size_t i = 0; i < json_array_size(rows); i++)
            append_bar(html, chart, json_array_get(rows, i), whole);
    }
}
