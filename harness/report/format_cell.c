#include "report/format_cell.h"

#include "base/text.h"
#include "base/units.h"
#include "report/csv_json.h"

#include <string.h>

static bool is_rate(const char *column) {
    return g_str_equal(column, "rate") || g_str_has_prefix(column, "rate_") ||
           g_str_has_suffix(column, "_rate");
}

static bool is_named(const char *column, const char *word) {
    return g_str_has_suffix(column, word) &&
           (strlen(column) == strlen(word) || column[strlen(column) - strlen(word) - 1] == '_');
}

static char *format_number_cell(const char *column, const json_t *cell, double rate_divisor) {
    const double number = json_number_value(cell);
    if (is_named(column, "seconds") || g_str_has_prefix(column, "seconds_"))
        return g_strdup(format_time(number).text);
    if (is_named(column, "bytes") || is_named(column, "size"))
        return g_strdup(format_size(number).text);
    if (is_named(column, "share") || is_named(column, "overlap"))
        return g_strdup_printf("%.1f%%", 100 * number);
    if (is_rate(column))
        return g_strdup(format_number(number / rate_divisor).text);
    return json_is_integer(cell) ? json_to_line(cell) : g_strdup(format_number(number).text);
}

static void append_member(GString *text, const char *key, const json_t *value) {
    g_autofree char *line = json_to_line(value);
    if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else if (g_str_equal(key, "size") && json_integer_value(value) > 0)
        g_string_append(text, format_exact_size((uint64_t)json_integer_value(value)).text);
    else
        g_string_append_len(text, line,
                            (gssize)strlen(line) - (g_str_has_suffix(line, ".0") ? 2 : 0));
}

// "kernel=triad size=1GiB" for an object, "noisy in_cache" for an array.
static char *format_json_cell(json_t *json) {
    GString *text = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (json, key, value) {
        if ((json_is_string(value) && !json_string_length(value)) ||
            (json_is_object(value) && !json_object_size(value)))
            continue;
        g_string_append_printf(text, "%s%s=", text->len ? " " : "", key);
        append_member(text, key, value);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        g_string_append(text, i ? " " : "");
        append_member(text, "", json_array_get(json, i));
    }
    return g_string_free(text, false);
}

static char *format_text_cell(const char *column, const json_t *cell) {
    g_autoptr(json_t) embedded = embedded_json(column, cell);
    g_autofree char *formatted = embedded ? format_json_cell(embedded) : NULL;
    return text_printable(formatted ? formatted : json_string_value(cell));
}

// A row's rates and its unit change scale together. If the row has any other number that may be in
// that unit, such as a metric's value, nothing is scaled.
static double scale_row(const char *const *columns, const json_t *row, const char **unit) {
    const int unit_column = name_index(columns, "unit"), rate_column = name_index(columns, "rate");
    if (unit_column < 0 || rate_column < 0)
        return 1;
    for (size_t i = 0; columns[i]; i++)
        if (json_is_real(json_array_get(row, i)) && !is_rate(columns[i]) &&
            !is_named(columns[i], "seconds") && !is_named(columns[i], "share"))
            return 1;
    *unit = json_string_value(json_array_get(row, (size_t)unit_column));
    return *unit && is_rate(columns[rate_column]) && g_str_equal(columns[unit_column], "unit")
               ? scale_rate(json_number_value(json_array_get(row, (size_t)rate_column)), unit)
               : 1;
}

char **format_cells(const char *const *columns, const json_t *row) {
    const char *unit = NULL;
    const double divisor = scale_row(columns, row, &unit);
    char **cells = g_new0(char *, json_array_size(row) + 1);
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        if (json_is_number(cell))
            cells[i] = format_number_cell(columns[i], cell, divisor);
        else if (divisor != 1 && g_str_equal(columns[i], "unit"))
            cells[i] = g_strdup(unit);
        else
            cells[i] = json_is_string(cell) ? format_text_cell(columns[i], cell) : g_strdup("");
    }
    return cells;
}
