#include "report/gnuplot.h"

#include "base/files.h"
#include "base/text.h"
#include "report/chart_label.h"
#include "report/escape.h"

#include <glib/gstdio.h>
#include <string.h>

// A column of a data file. scripts/charts/style.gp knows them by their order.
typedef struct {
    const char *name;
    size_t most_letters; // 0 for a number
    bool is_keyword;     // a script compares it, so it must not be padded as a label is
} Column;

static const Column panel_columns[] = {
    {"panel", 104},        {"x_label", 90},     {"y_label", 44}, {"x_scale", 20, true},
    {"y_scale", 20, true}, {"shape", 20, true}, {NULL}};
static const Column series_columns[] = {{"series", 80}, {"style", 20, true}, {NULL}};
static const Column point_columns[] = {{"x"},      {"y"},      {"low"},       {"high"},
                                       {"x_low"},  {"x_high"}, {"label", 36}, {"name", 60},
                                       {"from_x"}, {"from_y"}, {NULL}};

enum { PANEL, SERIES, POINTS, FILES };
static const char *const file_names[FILES] = {"panel.tsv", "series.tsv", "points.tsv"};

static void append_text(GString *data, const json_t *value, const Column *column) {
    g_autofree char *number = json_is_number(value) ? json_to_line(value) : g_strdup("");
    g_autofree char *printable =
        text_printable(json_is_string(value) ? json_string_value(value) : number);
    g_autofree char *fitted = column->is_keyword ? text_shortened(printable, column->most_letters)
                                                 : label_fitted(printable, column->most_letters);
    g_string_append_c(data, 'T');
    append_masked(data, fitted);
}

static void append_row(GString *data, const Chart *chart, const json_t *row,
                       const Column *columns) {
    for (const Column *column = columns; column->name; column++) {
        const json_t *value = chart_value(chart, row, column->name);
        if (column->most_letters)
            append_text(data, value, column);
        else if (json_is_number(value))
            g_string_append_printf(data, "%.9g", json_number_value(value));
        else
            g_string_append(data, "NaN");
        g_string_append_c(data, column[1].name ? '\t' : '\n');
    }
}

static bool write_data(const char *folder, const Chart *chart, json_t *panel, GError **error) {
    GString *data[FILES] = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    const char *name = NULL;
    json_t *rows = NULL;
    json_object_foreach (panel, name, rows) {
        if (!data[PANEL]->len)
            append_row(data[PANEL], chart, json_array_get(rows, 0), panel_columns);
        append_row(data[SERIES], chart, json_array_get(rows, 0), series_columns);
        for (size_t i = 0; i < json_array_size(rows); i++)
            append_row(data[POINTS], chart, json_array_get(rows, i), point_columns);
        g_string_append(data[POINTS], "\n\n"); // ends one of gnuplot's indices
    }
    bool written = true;
    for (int file = 0; file < FILES; file++) {
        g_autofree char *path = g_build_filename(folder, file_names[file], NULL);
        written = written && g_file_set_contents(path, data[file]->str, -1, error);
        g_string_free(data[file], true);
    }
    return written;
}

static void remove_data(const char *folder) {
    for (int file = 0; file < FILES; file++) {
        g_autofree char *path = g_build_filename(folder, file_names[file], NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

static char *run_script(const char *program, const char *kind, const char *folder, GError **error) {
    g_autofree char *scripts = installed_path(DATA_DIR "/charts");
    g_autofree char *style = g_strconcat(scripts, "/style.gp", NULL);
    g_autofree char *script = g_strconcat(scripts, "/", kind, ".gp", NULL);
    const char *words[] = {program, "--default-settings", style, script, NULL};
    g_autofree char *svg = NULL, *stderr_text = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &svg, &stderr_text,
                      &status, error))
        return NULL;
    if (status == 0 && g_str_has_suffix(g_strchomp(svg), "</svg>"))
        return g_utf8_make_valid(svg, -1);
    const char *last_line = strrchr(g_strstrip(stderr_text), '\n');
    FAIL(error, ERROR_FAILED, "gnuplot failed: %s",
         last_line        ? last_line + 1
         : stderr_text[0] ? stderr_text
                          : "it gave no cause");
    return NULL;
}

char *gnuplot_draw(const Chart *chart, json_t *panel, GError **error) {
    static const char *const kinds[] = {"xy", "ranges", "matrix", "tree", NULL};
    const int kind = name_find("chart", kinds, json_text_at(chart->settings, "chart"), error);
    if (kind < 0)
        return NULL;
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program) {
        FAIL(error, ERROR_UNSUPPORTED, "gnuplot is not installed, or not on the PATH");
        return NULL;
    }
    g_autofree char *folder = g_dir_make_tmp("gpuvet-chart-XXXXXX", error);
    if (!folder)
        return NULL;
    char *svg = write_data(folder, chart, panel, error)
                    ? run_script(program, kinds[kind], folder, error)
                    : NULL;
    remove_data(folder);
    return svg;
}
