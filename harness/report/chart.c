#include "report/chart.h"

#include "base/text.h"
#include "base/units.h"

// More series than this could not be told apart.
enum { MOST_SERIES = 10, MOST_ROWS = 2500 };

// Lines with the same key are joined, so that a caption can take several.
static json_t *read_settings(const char *sql) {
    json_t *settings = json_object();
    g_autoptr(GRegex) regex = g_regex_new("^[ \\t]*--[ \\t]*([a-z_]+):[ \\t]*(\\S.*?)[ \\t\\r]*$",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, sql, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *key = g_match_info_fetch(match, 1), *value = g_match_info_fetch(match, 2);
        const char *before = json_text_at(settings, key);
        g_autofree char *joined = g_strconcat(before, before[0] ? " " : "", value, NULL);
        json_put(settings, key, json_text(joined));
    }
    return settings;
}

Chart *chart_new(const char *name, const char *sql, size_t most_panels) {
    g_autoptr(json_t) settings = read_settings(sql);
    if (!json_object_get(settings, "chart"))
        return NULL;
    uint64_t most_rows = 0;
    if (!parse_count(json_text_at(settings, "most_rows"), &most_rows, NULL) || !most_rows)
        most_rows = MOST_ROWS;
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.name = g_strdup(name),
                     .sql = g_strdup(sql),
                     .settings = g_steal_pointer(&settings),
                     .panels = json_object(),
                     .most_panels = most_panels,
                     .most_rows = most_rows,
                     .left_out = json_pack("{s{}s{}}", "panel", "series")};
    return chart;
}

void chart_free(Chart *chart) {
    g_free(chart->name);
    g_free(chart->sql);
    json_decref(chart->settings);
    json_decref(chart->panels);
    json_decref(chart->left_out);
    g_free(chart);
}

bool chart_is(const Chart *chart, const char *kind) {
    return g_ascii_strcasecmp(json_text_at(chart->settings, "chart"), kind) == 0;
}

const json_t *chart_value(const Chart *chart, const json_t *row, const char *key) {
    const json_t *own = json_object_get(row, key);
    return own ? own : json_object_get(chart->settings, key);
}

// The member of `groups` that the row's `column` names. NULL if there is no room for another.
static json_t *group_for(Chart *chart, const json_t *row, const char *column, json_t *groups,
                         size_t most, json_t *(*make)(void)) {
    const json_t *value = chart_value(chart, row, column);
    g_autofree char *name = value ? json_to_line(value) : g_strdup("");
    if (!json_object_get(groups, name)) {
        if (json_object_size(groups) < most)
            json_put(groups, name, make());
        else
            json_put(json_object_get(chart->left_out, column), name, json_true());
    }
    return json_object_get(groups, name);
}

void chart_add(Chart *chart, json_t *row) {
    const bool has_coordinates =
        json_is_number(json_object_get(row, "x")) || json_is_number(json_object_get(row, "y"));
    json_t *panel = has_coordinates ? group_for(chart, row, "panel", chart->panels,
                                                chart->most_panels, json_object)
                                    : NULL;
    json_t *series = panel ? group_for(chart, row, "series", panel, MOST_SERIES, json_array) : NULL;
    if (series && json_array_size(series) < chart->most_rows)
        json_array_append(series, row);
    else if (series)
        chart->rows_left_out++;
    json_decref(row);
}

char *chart_omissions(const Chart *chart) {
    const size_t panels = json_object_size(json_object_get(chart->left_out, "panel"));
    const size_t series = json_object_size(json_object_get(chart->left_out, "series"));
    GString *text = g_string_new(NULL);
    if (panels)
        g_string_append_printf(text, "%zu more panel%s", panels, plural(panels));
    if (series)
        g_string_append_printf(text, "%s%zu more series", text->len ? " and " : "", series);
    if (chart->rows_left_out)
        g_string_append_printf(text, "%s%zu more point%s", text->len ? " and " : "",
                               chart->rows_left_out, plural(chart->rows_left_out));
    return g_string_free(text, text->len == 0);
}
