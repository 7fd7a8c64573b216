#include "report/table.h"

#include "base/text.h"
#include "report/format_cell.h"
#include "report/wrap.h"

#include <string.h>

typedef struct {
    size_t width;
    bool in_heading, has_numbers, has_values;
} Column;

struct Table {
    const Section *section;
    bool markdown;
    size_t column_count;
    Column *columns;
    GStringChunk *texts;
    GPtrArray *cells; // row after row; the first holds the columns' names
};

char *escape_markdown(const char *text) {
    GString *escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const bool within_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (*at == '<' || *at == '&')
            g_string_append(escaped, *at == '<' ? "&lt;" : "&amp;");
        else if (strchr("\\|`*[]~$#>", *at) || (*at == '_' && !within_word))
            g_string_append_printf(escaped, "\\%c", *at);
        else
            g_string_append_c(escaped, *at);
    }
    return g_string_free(escaped, false);
}

static void add_cell(Table *table, size_t column, const char *text) {
    g_autofree char *escaped = table->markdown ? escape_markdown(text) : NULL;
    text = escaped ? escaped : text;
    g_ptr_array_add(table->cells, g_string_chunk_insert(table->texts, text));
    table->columns[column].width = MAX(table->columns[column].width, display_width(text));
}

Table *table_new(const Section *section, bool markdown) {
    const size_t count = g_strv_length((char **)section->columns);
    Table *table = g_new(Table, 1);
    *table = (Table){
        section,          markdown, count, g_new0(Column, count), g_string_chunk_new(1 << 16),
        g_ptr_array_new()};
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = text_printable(section->columns[i]);
        table->columns[i].in_heading =
            section->heading && g_strv_contains(section->heading, section->columns[i]);
        table->columns[i].width = markdown ? strlen("---") : 0;
        add_cell(table, i, name);
    }
    return table;
}

void table_add(Table *table, const json_t *row) {
    g_auto(GStrv) cells = format_cells(section_format_keys(table->section), row);
    for (size_t i = 0; i < table->column_count; i++) {
        table->columns[i].has_numbers |= json_is_number(json_array_get(row, i));
        table->columns[i].has_values |= cells[i][0] != '\0';
        add_cell(table, i, cells[i]);
    }
}

void table_free(Table *table) {
    g_ptr_array_unref(table->cells);
    g_string_chunk_free(table->texts);
    g_free(table->columns);
    g_free(table);
}

static const char *cell_at(const Table *table, size_t row, size_t column) {
    return g_ptr_array_index(table->cells, row * table->column_count + column);
}

// A report's table drops a column that is empty throughout; a query's shows all that was asked for.
static bool is_shown(const Table *table, const Column *column) {
    return !column->in_heading && (column->has_values || !table->section->name);
}

static void append_fill(GString *line, char fill, size_t count) {
    for (size_t i = 0; i < count; i++)
        g_string_append_c(line, fill);
}

// Writes a row, or with `is_rule` the line below the names.
static void write_line(const Table *table, size_t row, bool is_rule, FILE *file) {
    g_autoptr(GString) line = g_string_new(table->markdown ? "| " : "");
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (!is_shown(table, column))
            continue;
        const char *text = !is_rule                                 ? cell_at(table, row, i)
                           : table->markdown && column->has_numbers ? ":"
                                                                    : "";
        g_string_append(line, column->has_numbers ? "" : text);
        append_fill(line, is_rule ? '-' : ' ', column->width - display_width(text));
        g_string_append(line, column->has_numbers ? text : "");
        g_string_append(line, table->markdown ? " | " : "  ");
    }
    fprintf(file, "%s\n", g_strchomp(line->str));
}

static char *join_cells(const Table *table, size_t row, bool of_heading) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].in_heading == of_heading && cell_at(table, row, i)[0])
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", cell_at(table, row, i));
    return g_string_free(text, false);
}

static void write_names(const Table *table, const char *heading, FILE *file) {
    if (heading[0])
        fprintf(file, table->markdown ? "### %s\n\n" : "%s\n", heading);
    write_line(table, 0, false, file);
    write_line(table, 0, true, file);
}

static void write_rows(const Table *table, size_t rows, FILE *file) {
    g_autofree char *previous = NULL;
    for (size_t row = 1; row < rows; row++) {
        char *heading = join_cells(table, row, true);
        if (g_strcmp0(heading, previous) != 0) {
            fputs(previous ? "\n" : "", file);
            write_names(table, heading, file);
        }
        g_free(previous);
        previous = heading;
        write_line(table, row, false, file);
    }
}

static void write_title(const Table *table, FILE *file) {
    g_autofree char *name = text_printable(table->section->name), *title = name_as_title(name);
    fputs(ftell(file) > 0 ? "\n" : "", file);
    fprintf(file, table->markdown ? "## %s\n\n" : "== %s ==\n", title);
}

void table_write(const Table *table, FILE *file) {
    const size_t rows = table->cells->len / table->column_count;
    const char *name = table->section->name;
    if (rows == 1) {
        if (!name)
            write_names(table, "", file);
        return;
    }
    if (name)
        write_title(table, file);
    if (g_strcmp0(name, "verdict") != 0 || table->column_count > 1) {
        write_rows(table, rows, file);
        return;
    }
    for (size_t row = 1; row < rows; row++)
        fprintf(file, "%s%s\n", table->markdown ? "- " : "", cell_at(table, row, 0));
}
