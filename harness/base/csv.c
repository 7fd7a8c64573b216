#include "base/csv.h"

#include "base/locale_number.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

enum { MOST_TITLE_LINES = 50, LONGEST_HEADER = 1 << 13, MOST_CELLS = 1 << 24 };

typedef struct {
    size_t line, first_cell, count;
} Row;

struct Sheet {
    const char *path;
    const SheetColumn *columns;
    GArray *positions; // of each column among a row's cells, or -1
    GStringChunk *texts;
    GPtrArray *cells;
    GArray *rows; // the header first
    Row open_row;
    size_t total_line; // of a row of sums that was dropped, or 0
    char separator, decimal_mark;
};

static void take_cell(void *bytes, size_t length, void *context) {
    Sheet *sheet = context;
    if (sheet->cells->len == MOST_CELLS)
        return;
    char *text = g_string_chunk_insert_len(sheet->texts, bytes ? bytes : "", (gssize)length);
    g_ptr_array_add(sheet->cells, text_trim(text));
    sheet->open_row.count++;
}

static const char *cell_of(const Sheet *sheet, const Row *row, size_t position) {
    return position < row->count ? g_ptr_array_index(sheet->cells, row->first_cell + position) : "";
}

static const Row *row_at(const Sheet *sheet, size_t index) {
    return &g_array_index(sheet->rows, Row, index);
}

// Empty rows are dropped, and so is a header that stands again.
static void take_row(int end G_GNUC_UNUSED, void *context) {
    Sheet *sheet = context;
    bool is_empty = true, is_header = sheet->rows->len > 0;
    for (size_t i = 0; i < sheet->open_row.count; i++) {
        const char *cell = cell_of(sheet, &sheet->open_row, i);
        is_empty = is_empty && !cell[0];
        is_header = is_header && g_str_equal(cell, cell_of(sheet, row_at(sheet, 0), i));
    }
    if (sheet->cells->len == MOST_CELLS)
        return;
    if (is_empty || is_header)
        g_ptr_array_set_size(sheet->cells, (int)sheet->open_row.first_cell);
    else
        g_array_append_val(sheet->rows, sheet->open_row);
    sheet->open_row = (Row){.first_cell = sheet->cells->len};
}

// With its end.
static size_t line_length(const char *text) {
    const size_t length = strcspn(text, "\r\n");
    return length + (g_str_has_prefix(text + length, "\r\n") ? 2U : text[length] != '\0');
}

// Line by line, since libcsv does not count them. False if a quote is never closed.
static bool split(Sheet *sheet, const char *text, const char *end, size_t line) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    for (size_t length = 0; text < end && sheet->cells->len < MOST_CELLS; text += length, line++) {
        length = line_length(text);
        if (!sheet->open_row.line && !strchr("\r\n", text[strspn(text, " \t")]))
            sheet->open_row.line = line;
        csv_parse(&parser, text, length, take_cell, take_row, sheet);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool is_whole = csv_fini(&parser, take_cell, take_row, sheet) == 0;
    csv_free(&parser);
    return is_whole;
}

static Sheet *sheet_new(const char *path, const SheetColumn *columns, char separator) {
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){path,
                     columns,
                     g_array_new(false, false, sizeof(int)),
                     g_string_chunk_new(1 << 12),
                     g_ptr_array_new(),
                     g_array_new(false, false, sizeof(Row)),
                     .separator = separator};
    return sheet;
}

void sheet_free(Sheet *sheet) {
    g_array_unref(sheet->positions);
    g_string_chunk_free(sheet->texts);
    g_ptr_array_unref(sheet->cells);
    g_array_unref(sheet->rows);
    g_free(sheet);
}

static char *bare_heading(const char *heading) {
    GString *bare = g_string_new(NULL);
    for (int depth = 0; *heading; heading++) {
        depth += (*heading == '(' || *heading == '[') - (*heading == ')' || *heading == ']');
        if (depth <= 0 && g_ascii_isalnum(*heading))
            g_string_append_c(bare, g_ascii_tolower(*heading));
    }
    return g_string_free(bare, false);
}

static GRegex *heading_pattern(const SheetColumn *column) {
    g_autofree char *name = bare_heading(column->name);
    g_autofree char *pattern =
        g_strconcat("^(", column->pattern ? column->pattern : name, ")$", NULL);
    return g_regex_new(pattern, 0, 0, NULL);
}

// The first position from `start` on, or -1.
static int find_heading(const Sheet *sheet, const GRegex *pattern, int start) {
    for (size_t i = (size_t)start; sheet->rows->len && i < row_at(sheet, 0)->count; i++) {
        g_autofree char *heading = bare_heading(cell_of(sheet, row_at(sheet, 0), i));
        if (heading[0] && g_regex_match(pattern, heading, 0, NULL))
            return (int)i;
    }
    return -1;
}

// The line that has most of the required columns.
typedef struct {
    const char *text;
    size_t line, found;
    char separator;
    const char *lacking;
} Header;

// There is a pattern for each required column.
static Header try_header(Header header, const SheetColumn *columns, const GPtrArray *patterns) {
    g_autoptr(Sheet) trial = sheet_new("", columns, header.separator);
    if (line_length(header.text) <= LONGEST_HEADER)
        split(trial, header.text, header.text + line_length(header.text), 1);
    for (guint required = 0; columns->name; columns++) {
        if (!columns->is_required)
            continue;
        if (find_heading(trial, patterns->pdata[required++], 0) >= 0)
            header.found++;
        else if (!header.lacking)
            header.lacking = columns->name;
    }
    return header;
}

static Header find_header(const char *text, const SheetColumn *columns) {
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (const SheetColumn *column = columns; column->name; column++)
        if (column->is_required)
            g_ptr_array_add(patterns, heading_pattern(column));
    Header best = try_header((Header){text, 1, .separator = ','}, columns, patterns);
    for (size_t line = 1; line <= MOST_TITLE_LINES && *text && best.lacking;
         line++, text += line_length(text)) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            const Header header =
                try_header((Header){text, line, .separator = *separator}, columns, patterns);
            best = header.found > best.found ? header : best;
        }
    }
    return best;
}

bool sheet_has_header(const char *text, const SheetColumn *columns) {
    return !find_header(text, columns).lacking;
}

static bool place_columns(Sheet *sheet, GError **error) {
    for (const SheetColumn *column = sheet->columns; column->name; column++) {
        g_autoptr(GRegex) pattern = heading_pattern(column);
        const int position = find_heading(sheet, pattern, 0);
        const int second = position < 0 ? -1 : find_heading(sheet, pattern, position + 1);
        const Row *header = row_at(sheet, 0);
        if (second >= 0)
            return FAIL_AT(error, ((Place){sheet->path, header->line, (size_t)second + 1}),
                           "both '%.40s' and '%.40s' could be the column %s; rename one",
                           cell_of(sheet, header, (size_t)position),
                           cell_of(sheet, header, (size_t)second), column->name);
        g_array_append_val(sheet->positions, position);
    }
    return true;
}

static size_t position_of(const Sheet *sheet, int column) {
    return (size_t)g_array_index(sheet->positions, int, column);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

// As in $1,200.00 without quotes. That fits the header's width if the row lacks its last cell.
static bool is_split_number(const Sheet *sheet, const Row *row, int column) {
    const size_t position = position_of(sheet, column), width = row_at(sheet, 0)->count;
    if (sheet->separator != ',' || !sheet->columns[column].is_numeric || position >= row->count)
        return false;
    const char *head = cell_of(sheet, row, position), *tail = cell_of(sheet, row, position + 1);
    if (!head[0] || !g_ascii_isdigit(tail[0]))
        return false;
    if (sheet->columns[column].is_required && (row->count > width || !g_ascii_isdigit(head[0])) &&
        matches("^\\D*\\d\\d?$", head) && matches("^\\d{3}(\\.\\d\\d)?\\D*$", tail))
        return true;
    return (row->count != width || (tail[0] == '0' && g_ascii_isdigit(tail[1]))) &&
           matches("^\\D*\\d{1,3}$", head) && matches("^(\\d{3}\\.\\d\\d|0\\d\\d?)\\D*$", tail);
}

static bool check_row(const Sheet *sheet, const Row *row, GError **error) {
    const size_t width = row_at(sheet, 0)->count;
    for (size_t i = 0; i < row->count; i++) {
        const Place place = {sheet->path, row->line, i + 1};
        const char *cell = cell_of(sheet, row, i), *quote = strchr(cell, '"');
        if (i >= width && cell[0])
            return FAIL_AT(
                error, place,
                "this row has %zu cells, and the header %zu; a value with '%c' in it needs quotes",
                row->count, width, sheet->separator);
        // As in "Big" box: libcsv reads on to the next quote, in whichever row.
        if (quote && quote[strcspn(quote, "\r\n")] &&
            memchr(quote, sheet->separator, strcspn(quote, "\r\n")))
            return FAIL_AT(error, place, "quotes must stand around the whole of a cell");
    }
    for (int column = 0; sheet->columns[column].name; column++) {
        const size_t position = position_of(sheet, column);
        if (is_split_number(sheet, row, column))
            return FAIL_AT(
                error, ((Place){sheet->path, row->line, position + 1}),
                "'%.20s,%.20s' could be one number or two; a value with ',' in it needs quotes",
                cell_of(sheet, row, position), cell_of(sheet, row, position + 1));
    }
    return true;
}

static bool check_rows(const Sheet *sheet, bool ends_in_line, GError **error) {
    const size_t width = row_at(sheet, 0)->count;
    bool others_are_full = sheet->rows->len > 2;
    for (size_t i = 1; i < sheet->rows->len; i++) {
        const Row *row = row_at(sheet, i);
        if (!check_row(sheet, row, error))
            return false;
        if (row->count < width && others_are_full && ends_in_line && i + 1 == sheet->rows->len)
            return FAIL_AT(error, ((Place){sheet->path, row->line, row->count}),
                           "the file is cut off within this row");
        others_are_full = others_are_full && row->count >= width;
    }
    return true;
}

// A last row that says "Total", and otherwise has only numbers.
static void drop_total(Sheet *sheet) {
    const size_t last = sheet_rows(sheet) - 1;
    size_t texts = 0;
    bool says_total = false;
    for (int column = 0; sheet->columns[column].name; column++) {
        const char *text = sheet_text(sheet, last, column);
        texts += !sheet->columns[column].is_numeric && text[0];
        says_total |= matches("^((grand )?total|sum):?$", text);
    }
    if (last > 0 && says_total && texts == 1) {
        sheet->total_line = row_at(sheet, last + 1)->line;
        g_array_set_size(sheet->rows, sheet->rows->len - 1);
    }
}

// Where the comma parts the cells, it is hardly the decimal mark.
static char find_decimal_mark(const Sheet *sheet) {
    bool has_point = false, has_comma = false;
    for (int column = 0; sheet->columns[column].name; column++) {
        for (size_t row = 0; sheet->columns[column].is_numeric && row < sheet_rows(sheet); row++) {
            const char mark = numeral_mark(sheet_text(sheet, row, column));
            has_point |= mark == '.';
            has_comma |= mark == ',';
        }
    }
    if (has_comma)
        return has_point ? '\0' : ',';
    return has_point || sheet->separator == ',' ? '.' : '\0';
}

Sheet *sheet_parse(const char *path, const char *text, const SheetColumn *columns, GError **error) {
    const Header header = find_header(text, columns);
    const char *end = text + strlen(text);
    g_autoptr(Sheet) sheet = sheet_new(path, columns, header.separator);
    const bool is_whole = !header.lacking && split(sheet, header.text, end, header.line);
    const Place last = {path, sheet->open_row.line, sheet->open_row.count + 1};
    if (header.lacking)
        FAIL_AT(error, ((Place){path, header.line, 1}), "no header with a column '%s' was found",
                header.lacking);
    else if (sheet->cells->len == MOST_CELLS)
        FAIL_AT(error, last, "the file reaches the limit of %d cells here", MOST_CELLS);
    else if (!is_whole)
        FAIL_AT(error, last, "this quote is never closed; is the file cut off?");
    else if (sheet->rows->len < 2)
        FAIL_AT(error, ((Place){path, header.line, 1}), "there is no row below this header");
    else if (place_columns(sheet, error) && check_rows(sheet, !strchr("\r\n", end[-1]), error)) {
        drop_total(sheet);
        sheet->decimal_mark = find_decimal_mark(sheet);
        return g_steal_pointer(&sheet);
    }
    return NULL;
}

size_t sheet_rows(const Sheet *sheet) {
    return sheet->rows->len - 1;
}

const char *sheet_heading(const Sheet *sheet, int column) {
    return cell_of(sheet, row_at(sheet, 0), position_of(sheet, column));
}

char *sheet_heading_unit(const Sheet *sheet, int column) {
    const char *bracket = strpbrk(sheet_heading(sheet, column), "([");
    return bracket ? g_strstrip(g_strndup(bracket + 1, strcspn(bracket + 1, ")]"))) : g_strdup("");
}

const char *sheet_text(const Sheet *sheet, size_t row, int column) {
    return cell_of(sheet, row_at(sheet, row + 1), position_of(sheet, column));
}

Place sheet_place(const Sheet *sheet, size_t row, int column) {
    return (Place){sheet->path, row_at(sheet, row + 1)->line,
                   MAX(position_of(sheet, column) + 1, 1)};
}

bool sheet_blame(const Sheet *sheet, size_t row, int column, GError **error) {
    g_prefix_error(error, "%s: ", sheet->columns[column].name);
    return blame(sheet_place(sheet, row, column), error);
}

char sheet_decimal_mark(const Sheet *sheet) {
    return sheet->decimal_mark;
}

bool sheet_number(const Sheet *sheet, size_t row, int column, double *number, GError **error) {
    const char *text = sheet_text(sheet, row, column);
    return !text[0] || numeral_parse(text, sheet->decimal_mark, number, error) ||
           sheet_blame(sheet, row, column, error);
}

void sheet_notice_unread(const Sheet *sheet) {
    g_autoptr(GString) unread = g_string_new(NULL);
    for (size_t i = 0; i < row_at(sheet, 0)->count; i++) {
        const char *heading = cell_of(sheet, row_at(sheet, 0), i);
        bool is_read = !heading[0];
        for (int column = 0; sheet->columns[column].name; column++)
            is_read = is_read || position_of(sheet, column) == i;
        if (!is_read)
            g_string_append_printf(unread, "%s'%.40s'", unread->len ? ", " : "", heading);
    }
    if (sheet->total_line)
        notice("%s:%zu: this row of sums is not read", sheet->path, sheet->total_line);
    if (unread->len)
        notice("%s: these columns are not read: %s", sheet->path, unread->str);
}
