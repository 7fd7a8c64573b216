#include "report/html_table.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/html_writer.h"

#include <string.h>

// In letters. The style sheet breaks only words beyond LONG_WORD, and a sheet of paper takes
// LINE_ON_PAPER at full size.
enum { LONG_WORD = 20, PADDING = 2, LINE_ON_PAPER = 118, LONGEST_CELL = 1000 };

static const HtmlColumn *column_at(const HtmlTable *table, guint column) {
    return &g_array_index(table->columns, HtmlColumn, column);
}

static const char *cell_at(const HtmlTable *table, guint row, guint column) {
    return ((char **)table->rows->pdata[row])[column];
}

static size_t longest_word(const char *text, const char *gaps) {
    size_t longest = 0;
    for (; *text; text += strspn(text, gaps)) {
        const size_t length = strcspn(text, gaps);
        longest = MAX(longest, length);
        text += length;
    }
    return longest;
}

// The letters that a column needs, or 0 if it is not shown. As in a terminal, a report's table
// drops a column that is empty throughout, and a query's shows all that was asked for.
static size_t least_width(const HtmlTable *table, guint index) {
    const HtmlColumn *column = column_at(table, index);
    size_t width = 0;
    for (guint row = 0; row < table->rows->len; row++)
        width =
            MAX(width, longest_word(cell_at(table, row, index), column->has_numbers ? "" : " "));
    if (column->in_heading || (table->name && !width))
        return 0;
    return PADDING + MIN(MAX(width, longest_word(column->name, "_ ")), LONG_WORD);
}

static const char *class_of(const HtmlColumn *column, bool is_name, const char *text) {
    if (longest_word(text, " ") > LONG_WORD)
        return " class=\"long\"";
    if (column->has_numbers && (is_name || strlen(text) <= LONG_WORD))
        return " class=\"n\"";
    return strchr(text, '-') && !strchr(text, ' ') ? " class=\"word\"" : ""; // such as a date
}

static void append_cell(GString *html, bool is_name, const HtmlColumn *column, const char *text) {
    g_autofree char *opening =
        g_strconcat(is_name ? "th" : "td", class_of(column, is_name, text), NULL);
    append_element(html, opening, text);
}

static char *heading_of(const HtmlTable *table, guint row) {
    GString *heading = g_string_new(NULL);
    for (guint i = 0; i < table->columns->len; i++)
        if (column_at(table, i)->in_heading && cell_at(table, row, i)[0])
            g_string_append_printf(heading, "%s%s", heading->len ? ", " : "",
                                   cell_at(table, row, i));
    return g_string_free(heading, false);
}

static void append_rows(GString *html, const HtmlTable *table, const size_t *widths, guint shown) {
    g_autofree char *opening = g_strdup_printf("th colspan=\"%u\"", MAX(shown, 1));
    g_autofree char *previous = g_strdup("");
    for (guint row = 0; row < table->rows->len; row++) {
        char *heading = heading_of(table, row);
        if (!g_str_equal(heading, previous)) {
            g_string_append(html, "<tr class=\"heading\">");
            append_element(html, opening, heading);
            g_string_append(html, "</tr>\n");
        }
        g_free(previous);
        previous = heading;
        g_string_append(html, "<tr>");
        for (guint i = 0; i < table->columns->len; i++) {
            // A query's answer is given whole.
            g_autofree char *text =
                text_shortened(cell_at(table, row, i), table->name ? LONGEST_CELL : G_MAXINT);
            if (widths[i])
                append_cell(html, false, column_at(table, i), text);
        }
        g_string_append(html, "</tr>\n");
    }
}

void html_table_append(GString *html, const HtmlTable *table) {
    g_autofree size_t *widths = g_new0(size_t, table->columns->len);
    size_t line = 0;
    guint shown = 0;
    for (guint i = 0; i < table->columns->len; i++) {
        widths[i] = least_width(table, i);
        line += widths[i];
        shown += widths[i] > 0;
    }
    g_string_append_printf(html, "<div class=\"table\"><table style=\"--fit:%.2f\">\n<thead><tr>",
                           (double)LINE_ON_PAPER / (double)MAX(line, LINE_ON_PAPER));
    for (guint i = 0; i < table->columns->len; i++) {
        g_autofree char *name = g_strdelimit(g_strdup(column_at(table, i)->name), "_", ' ');
        if (widths[i])
            append_cell(html, true, column_at(table, i), name);
    }
    g_string_append(html, "</tr></thead>\n<tbody>\n");
    append_rows(html, table, widths, shown);
    g_string_append(html, "</tbody></table></div>\n");
}

// On a phone, the style sheet sets a row's cells below each other, each after its `data-heading`.
static void append_brief_cell(GString *html, const BriefTable *table, size_t column,
                              bool has_figures, const char *text) {
    const char *class = longest_word(text, " ") > LONG_WORD ? " class=\"long\""
                        : has_figures                       ? " class=\"n\""
                                                            : "";
    g_string_append_printf(html, "<td%s data-heading=\"", class);
    append_escaped(html, table->headings[column]);
    g_string_append(html, "\">");
    const State state = (int)column == table->state_column ? state_from_word(text) : STATE_NONE;
    g_autofree char *shortened = text_shortened(text, LONGEST_CELL);
    if (state)
        html_append_state(html, state, NULL);
    else
        append_escaped(html, shortened);
    g_string_append(html, "</td>");
}

void html_brief_table_append(GString *html, const BriefTable *table) {
    const guint columns = g_strv_length(table->headings);
    g_autofree bool *is_shown = g_new(bool, columns), *has_figures = g_new(bool, columns);
    append_element(html, "h3", table->title);
    g_string_append(html, "<div class=\"table\"><table class=\"brief\">\n<thead><tr>");
    for (guint i = 0; i < columns; i++) {
        is_shown[i] = !brief_column_is_empty(table, i);
        has_figures[i] = brief_column_has_figures(table, i);
        if (is_shown[i])
            append_element(html, has_figures[i] ? "th class=\"n\"" : "th", table->headings[i]);
    }
    g_string_append(html, "</tr></thead>\n<tbody>\n");
    for (guint row = 0; row < table->rows->len; row++) {
        char *const *cells = table->rows->pdata[row];
        g_string_append(html, "<tr>");
        for (guint i = 0; i < columns; i++)
            if (is_shown[i])
                append_brief_cell(html, table, i, has_figures[i], cells[i]);
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</tbody></table></div>\n");
    if (table->rows_left_out)
        g_string_append_printf(html, "<p class=\"note\">And %zu more row%s.</p>\n",
                               table->rows_left_out, plural(table->rows_left_out));
}
