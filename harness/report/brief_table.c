#include "report/brief_table.h"

#include "base/text.h"
#include "report/wrap.h"

// A column is not wrapped to less than NARROWEST. A cell is cut after about CELL_LETTERS letters.
enum { GAP = 2, NARROWEST = 16, CELL_LETTERS = 300, MOST_CELL_LINES = 8 };

typedef struct {
    size_t index, width;
    bool has_figures;
} Column;

const char *style_of_state(State state) {
    static const char *const styles[] = {[STATE_PASS] = "1;32",
                                         [STATE_WARNING] = "33",
                                         [STATE_UNPROVEN] = "1;33",
                                         [STATE_FAIL] = "1;31"};
    return styles[state];
}

void append_styled(GString *text, const char *part, const char *style) {
    if (style && part[0])
        g_string_append_printf(text, "\033[%sm%s\033[0m", style, part);
    else
        g_string_append(text, part);
}

static size_t total_width(const GArray *columns) {
    size_t width = 0;
    for (guint i = 0; i < columns->len; i++)
        width += g_array_index(columns, Column, i).width + (i ? GAP : 0);
    return width;
}

// Returns the columns that have values, each as wide as its cells need, but at most `widest`.
static GArray *measure_columns(const BriefTable *table, guint rows, size_t widest) {
    GArray *columns = g_array_new(false, false, sizeof(Column));
    for (size_t index = 0; table->headings[index]; index++) {
        Column column = {index, display_width(table->headings[index]),
                         brief_column_has_figures(table, index)};
        for (guint row = 0; row < rows; row++)
            column.width =
                MAX(column.width, display_width(((char **)table->rows->pdata[row])[index]));
        column.width = CLAMP(column.width, 2, widest);
        if (!brief_column_is_empty(table, index))
            g_array_append_val(columns, column);
    }
    return columns;
}

static void narrow_columns(GArray *columns, size_t width) {
    while (total_width(columns) > width) {
        Column *widest = &g_array_index(columns, Column, 0);
        for (guint i = 1; i < columns->len; i++)
            if (g_array_index(columns, Column, i).width > widest->width)
                widest = &g_array_index(columns, Column, i);
        if (widest->width > NARROWEST)
            widest->width--;
        else
            g_array_set_size(columns, columns->len - 1);
    }
}

static const char *style_of_cell(const BriefTable *table, char *const *cells, size_t index) {
    if (cells == table->headings)
        return STYLE_FAINT;
    return (int)index == table->state_column ? style_of_state(state_from_word(cells[index])) : NULL;
}

// Appends one line of a cell. Spaces are `owed` until text follows them, so that no line ends in
// any.
static void append_part(GString *text, const Column *column, const char *part, const char *style,
                        size_t *owed) {
    const size_t padding = column->width - display_width(part);
    *owed += column->has_figures ? padding : 0;
    if (part[0]) {
        g_string_append_printf(text, "%*s", (int)*owed, "");
        append_styled(text, part, style);
        *owed = 0;
    }
    *owed += (column->has_figures ? 0 : padding) + GAP;
}

static void append_row(GString *text, const BriefTable *table, const GArray *columns,
                       char *const *cells, Screen screen) {
    g_autoptr(GPtrArray) wrapped = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    guint lines = 0;
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = &g_array_index(columns, Column, i);
        g_ptr_array_add(wrapped, wrap_text(cells[column->index], column->width,
                                           MIN(CELL_LETTERS / column->width + 1, MOST_CELL_LINES)));
        lines = MAX(lines, g_strv_length(wrapped->pdata[i]));
    }
    for (guint line = 0; line < lines; line++) {
        size_t owed = 0;
        for (guint i = 0; i < columns->len; i++) {
            const Column *column = &g_array_index(columns, Column, i);
            char **cell = wrapped->pdata[i];
            append_part(text, column, line < g_strv_length(cell) ? cell[line] : "",
                        screen.has_colour ? style_of_cell(table, cells, column->index) : NULL,
                        &owed);
        }
        g_string_append_c(text, '\n');
    }
}

void brief_table_append(GString *text, const BriefTable *table, guint rows, Screen screen) {
    g_autoptr(GArray) columns = measure_columns(table, rows, screen.columns);
    narrow_columns(columns, screen.columns);
    g_string_append_c(text, '\n');
    if (table->title) {
        g_auto(GStrv) title = wrap_text(table->title, screen.columns, 2);
        for (char **line = title; *line; line++)
            g_string_append_printf(text, "%s\n", *line);
    }
    append_row(text, table, columns, table->headings, screen);
    for (guint row = 0; row < rows; row++)
        append_row(text, table, columns, table->rows->pdata[row], screen);
    const size_t left_out = table->rows->len - rows + table->rows_left_out;
    if (left_out)
        g_string_append_printf(text, "(and %zu more row%s)\n", left_out, plural(left_out));
}
