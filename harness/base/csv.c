#include "base/csv.h"

#include "base/locale_number.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

enum { MOST_TITLE_LINES = 50, LONGEST_HEADER = 1 << 13, MOST_CELLS = 1 << 24 };

typedef struct {
    size_t line, first_cell, count;
} Row;

struct CsvTable {
    const char *path;
    const CsvColumn *columns;
    GArray *positions; // of each column among a row's cells, or -1
    GStringChunk *texts;
    GPtrArray *cells;
    GArray *rows; // the header first
    Row open_row;
    size_t total_line; // of a row of sums that was dropped, or 0
    char separator, decimal_mark;
};

// A name that was pasted from a web page must equal the same name typed.
static char *with_plain_spaces(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        const bool is_no_break = from[0] == '\xc2' && from[1] == '\xa0';
        from += is_no_break;
        *to++ = (char)(is_no_break ? ' ' : *from);
    }
    *to = '\0';
    return text;
}

static void take_cell(void *bytes, size_t length, void *context) {
    CsvTable *csv = context;
    if (csv->cells->len == MOST_CELLS)
        return;
    char *text = g_string_chunk_insert_len(csv->texts, bytes ? bytes : "", (gssize)length);
    g_ptr_array_add(csv->cells, text_trim(with_plain_spaces(text)));
    csv->open_row.count++;
}

static const char *cell_of(const CsvTable *csv, const Row *row, size_t position) {
    return position < row->count ? g_ptr_array_index(csv->cells, row->first_cell + position) : "";
}

static const Row *row_at(const CsvTable *csv, size_t index) {
    return &g_array_index(csv->rows, Row, index);
}

// Drops empty rows, repeats of the header, and the line that closes a Markdown code block.
static void take_row(int end G_GNUC_UNUSED, void *context) {
    CsvTable *csv = context;
    bool is_empty = true, is_header = csv->rows->len > 0;
    for (size_t i = 0; i < csv->open_row.count; i++) {
        const char *cell = cell_of(csv, &csv->open_row, i);
        is_empty = is_empty && (!cell[0] || g_str_equal(cell, "```"));
        is_header = is_header && g_str_equal(cell, cell_of(csv, row_at(csv, 0), i));
    }
    if (csv->cells->len == MOST_CELLS)
        return;
    if (is_empty || is_header)
        g_ptr_array_set_size(csv->cells, (int)csv->open_row.first_cell);
    else
        g_array_append_val(csv->rows, csv->open_row);
    csv->open_row = (Row){.first_cell = csv->cells->len};
}

// Returns the length of the first line, including its line break.
static size_t line_length(const char *text) {
    const size_t length = strcspn(text, "\r\n");
    return length + (g_str_has_prefix(text + length, "\r\n") ? 2U : text[length] != '\0');
}

// Feeds libcsv one line at a time, since it does not count lines. Returns false if a quote is never
// closed.
static bool split(CsvTable *csv, const char *text, const char *end, size_t line) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)csv->separator);
    for (size_t length = 0; text < end && csv->cells->len < MOST_CELLS; text += length, line++) {
        length = line_length(text);
        if (!csv->open_row.line && !strchr("\r\n", text[strspn(text, " \t")]))
            csv->open_row.line = line;
        csv_parse(&parser, text, length, take_cell, take_row, csv);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool is_whole = csv_fini(&parser, take_cell, take_row, csv) == 0;
    csv_free(&parser);
    return is_whole;
}

static CsvTable *csv_table_new(const char *path, const CsvColumn *columns, char separator) {
    CsvTable *csv = g_new(CsvTable, 1);
    *csv = (CsvTable){path,
                      columns,
                      g_array_new(false, false, sizeof(int)),
                      g_string_chunk_new(1 << 12),
                      g_ptr_array_new(),
                      g_array_new(false, false, sizeof(Row)),
                      .separator = separator};
    return csv;
}

void csv_table_free(CsvTable *csv) {
    g_array_unref(csv->positions);
    g_string_chunk_free(csv->texts);
    g_ptr_array_unref(csv->cells);
    g_array_unref(csv->rows);
    g_free(csv);
}

// Returns the heading's letters and digits outside brackets.
static char *bare_heading(const char *heading) {
    g_autoptr(GString) outside = g_string_new(NULL);
    for (int depth = 0; *heading; heading++) {
        depth += (*heading == '(' || *heading == '[') - (*heading == ')' || *heading == ']');
        if (depth <= 0)
            g_string_append_c(outside, *heading);
    }
    return text_letters_and_digits(outside->str);
}

// The forms in which a heading is matched, in the order of preference. "FP32 (GFLOPS)" is "fp32" in
// the first, and "fp32gflops" in the second.
typedef enum { HEADING_BARE, HEADING_WITH_BRACKETS, HEADING_AS_WRITTEN } HeadingForm;

typedef struct {
    GRegex *main, *fallback; // the latter may be NULL
} HeadingPattern;

static void heading_pattern_clear(HeadingPattern *pattern) {
    g_regex_unref(pattern->main);
    g_clear_pointer(&pattern->fallback, g_regex_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HeadingPattern, heading_pattern_clear)

static HeadingPattern heading_pattern(const CsvColumn *column) {
    g_autofree char *name = bare_heading(column->name);
    g_autofree char *pattern =
        g_strconcat("^(", column->pattern ? column->pattern : name, ")$", NULL);
    return (HeadingPattern){
        g_regex_new(pattern, 0, 0, NULL),
        column->fallback ? g_regex_new(column->fallback, G_REGEX_CASELESS, 0, NULL) : NULL};
}

// Returns the first position from `start` on whose heading matches in this form, or -1.
static int find_match(const CsvTable *csv, const HeadingPattern *pattern, HeadingForm form,
                      int start) {
    const GRegex *regex = form == HEADING_AS_WRITTEN ? pattern->fallback : pattern->main;
    for (size_t i = (size_t)start; regex && csv->rows->len && i < row_at(csv, 0)->count; i++) {
        const char *written = cell_of(csv, row_at(csv, 0), i);
        g_autofree char *heading = form == HEADING_BARE ? bare_heading(written)
                                   : form == HEADING_WITH_BRACKETS
                                       ? text_letters_and_digits(written)
                                       : g_strdup(written);
        if (heading[0] && g_regex_match(regex, heading, 0, NULL))
            return (int)i;
    }
    return -1;
}

// Only the first form in which any heading matches counts.
static int find_heading(const CsvTable *csv, const HeadingPattern *pattern, int start) {
    for (HeadingForm form = HEADING_BARE; form <= HEADING_AS_WRITTEN; form++)
        if (find_match(csv, pattern, form, 0) >= 0)
            return find_match(csv, pattern, form, start);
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
static Header try_header(Header header, const CsvColumn *columns, const GArray *patterns) {
    g_autoptr(CsvTable) trial = csv_table_new("", columns, header.separator);
    if (line_length(header.text) <= LONGEST_HEADER)
        split(trial, header.text, header.text + line_length(header.text), 1);
    for (guint required = 0; columns->name; columns++) {
        if (!columns->is_required)
            continue;
        if (find_heading(trial, &g_array_index(patterns, HeadingPattern, required++), 0) >= 0)
            header.found++;
        else if (!header.lacking)
            header.lacking = columns->name;
    }
    return header;
}

static Header find_header(const char *text, const CsvColumn *columns) {
    g_autoptr(GArray) patterns = g_array_new(false, false, sizeof(HeadingPattern));
    g_array_set_clear_func(patterns, (GDestroyNotify)heading_pattern_clear);
    for (const CsvColumn *column = columns; column->name; column++)
        if (column->is_required)
            g_array_append_vals(patterns, (HeadingPattern[]){heading_pattern(column)}, 1);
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

bool csv_table_has_header(const char *text, const CsvColumn *columns) {
    return !find_header(text, columns).lacking;
}

static bool locate_columns(CsvTable *csv, GError **error) {
    for (const CsvColumn *column = csv->columns; column->name; column++) {
        g_auto(HeadingPattern) pattern = heading_pattern(column);
        const int position = find_heading(csv, &pattern, 0);
        const int second = position < 0 ? -1 : find_heading(csv, &pattern, position + 1);
        const Row *header = row_at(csv, 0);
        if (second >= 0)
            return FAIL_AT(error, ((FileLocation){csv->path, header->line, (size_t)second + 1}),
                           "both '%.40s' and '%.40s' could be the column %s; rename one",
                           cell_of(csv, header, (size_t)position),
                           cell_of(csv, header, (size_t)second), column->name);
        g_array_append_val(csv->positions, position);
    }
    return true;
}

static size_t position_of(const CsvTable *csv, int column) {
    return (size_t)g_array_index(csv->positions, int, column);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

// Returns true if two cells look like one number without quotes, such as $1,200.00. Such a row has
// as many cells as the header if it also lacks its last cell.
static bool is_split_number(const CsvTable *csv, const Row *row, int column) {
    const size_t position = position_of(csv, column), width = row_at(csv, 0)->count;
    if (csv->separator != ',' || !csv->columns[column].is_numeric || position >= row->count)
        return false;
    const char *head = cell_of(csv, row, position), *tail = cell_of(csv, row, position + 1);
    if (!head[0] || !g_ascii_isdigit(tail[0]))
        return false;
    if (csv->columns[column].is_required && (row->count > width || !g_ascii_isdigit(head[0])) &&
        matches("^\\D*\\d\\d?$", head) && matches("^\\d{3}(\\.\\d\\d)?\\D*$", tail))
        return true;
    return (row->count != width || (tail[0] == '0' && g_ascii_isdigit(tail[1]))) &&
           matches("^\\D*\\d{1,3}$", head) && matches("^(\\d{3}\\.\\d\\d|0\\d\\d?)\\D*$", tail);
}

static bool check_row(const CsvTable *csv, const Row *row, GError **error) {
    const size_t width = row_at(csv, 0)->count;
    for (size_t i = 0; i < row->count; i++) {
        const FileLocation location = {csv->path, row->line, i + 1};
        const char *cell = cell_of(csv, row, i), *quote = strchr(cell, '"');
        if (i >= width && cell[0])
            return FAIL_AT(
                error, location,
                "this row has %zu cells, and the header %zu; a value with '%c' in it needs quotes",
                row->count, width, csv->separator);
        // As in "Big" box: libcsv reads on to the next quote, in whichever row.
        if (quote && quote[strcspn(quote, "\r\n")] &&
            memchr(quote, csv->separator, strcspn(quote, "\r\n")))
            return FAIL_AT(error, location, "quotes must stand around the whole of a cell");
    }
    for (int column = 0; csv->columns[column].name; column++) {
        const size_t position = position_of(csv, column);
        if (is_split_number(csv, row, column))
            return FAIL_AT(
                error, ((FileLocation){csv->path, row->line, position + 1}),
                "'%.20s,%.20s' could be one number or two; a value with ',' in it needs quotes",
                cell_of(csv, row, position), cell_of(csv, row, position + 1));
    }
    return true;
}

// A row of units has no digits. It says something below a column of numbers, and nothing below a
// required column of text.
static bool is_row_of_units(const CsvTable *csv, const Row *row) {
    bool has_unit = false;
    for (int column = 0; csv->columns[column].name; column++) {
        const CsvColumn *wanted = &csv->columns[column];
        const char *cell = cell_of(csv, row, position_of(csv, column));
        if (strpbrk(cell, "0123456789") ||
            (wanted->is_required && !wanted->is_numeric && cell[strspn(cell, "-")]))
            return false;
        has_unit |= wanted->is_numeric && cell[0];
    }
    return has_unit;
}

static bool check_rows(const CsvTable *csv, bool ends_in_line, GError **error) {
    const size_t width = row_at(csv, 0)->count;
    if (is_row_of_units(csv, row_at(csv, 1)))
        return FAIL_AT(error, ((FileLocation){csv->path, row_at(csv, 1)->line, 1}),
                       "this looks like a row of units; move them into the headings, as in 'Time "
                       "(ms)' or 'Price (EUR)'");
    bool others_are_full = csv->rows->len > 2;
    for (size_t i = 1; i < csv->rows->len; i++) {
        const Row *row = row_at(csv, i);
        if (!check_row(csv, row, error))
            return false;
        if (row->count < width && others_are_full && ends_in_line && i + 1 == csv->rows->len)
            return FAIL_AT(error, ((FileLocation){csv->path, row->line, row->count}),
                           "the file is cut off within this row");
        others_are_full = others_are_full && row->count >= width;
    }
    return true;
}

static bool is_number(const char *text) {
    double number = 0;
    return locale_number_parse(text, '.', &number, NULL) ||
           locale_number_parse(text, ',', &number, NULL);
}

// Drops a last row that says "Total", and otherwise has only sums. A spreadsheet sums any column of
// numbers, also one such as `batch`. In a required column, a number is a name, such as 4090.
static void drop_total(CsvTable *csv) {
    const Row *row = row_at(csv, csv->rows->len - 1);
    size_t label = 0;
    while (label < MIN(row->count, row_at(csv, 0)->count) &&
           !matches("^((grand )?totals?|sum):?$", cell_of(csv, row, label)))
        label++;
    if (csv_table_rows(csv) < 2 || label == MIN(row->count, row_at(csv, 0)->count))
        return;
    for (int column = 0; csv->columns[column].name; column++) {
        const char *text = cell_of(csv, row, position_of(csv, column));
        if (text[0] && position_of(csv, column) != label && !csv->columns[column].is_numeric &&
            (csv->columns[column].is_required || !is_number(text)))
            return;
    }
    csv->total_line = row->line;
    g_array_set_size(csv->rows, csv->rows->len - 1);
}

// Where the comma separates the cells, it is unlikely to be the decimal mark.
static char find_decimal_mark(const CsvTable *csv) {
    bool has_point = false, has_comma = false;
    for (int column = 0; csv->columns[column].name; column++) {
        for (size_t row = 0; csv->columns[column].is_numeric && row < csv_table_rows(csv); row++) {
            const char mark = locale_number_mark(csv_table_text(csv, row, column));
            has_point |= mark == '.';
            has_comma |= mark == ',';
        }
    }
    if (has_comma)
        return has_point ? '\0' : ',';
    return has_point || csv->separator == ',' ? '.' : '\0';
}

CsvTable *csv_table_parse(const char *path, const char *text, const CsvColumn *columns,
                          GError **error) {
    const Header header = find_header(text, columns);
    const char *end = text + strlen(text);
    g_autoptr(CsvTable) csv = csv_table_new(path, columns, header.separator);
    const bool is_whole = !header.lacking && split(csv, header.text, end, header.line);
    const FileLocation last = {path, csv->open_row.line, csv->open_row.count + 1};
    if (header.lacking)
        FAIL_AT(error, ((FileLocation){path, header.line, 1}),
                "no header with a column '%s' was found", header.lacking);
    else if (csv->cells->len == MOST_CELLS)
        FAIL_AT(error, last, "the file reaches the limit of %d cells here", MOST_CELLS);
    else if (!is_whole)
        FAIL_AT(error, last, "this quote is never closed; is the file cut off?");
    else if (csv->rows->len < 2)
        FAIL_AT(error, ((FileLocation){path, header.line, 1}), "there is no row below this header");
    else if (locate_columns(csv, error) && check_rows(csv, !strchr("\r\n", end[-1]), error)) {
        drop_total(csv);
        csv->decimal_mark = find_decimal_mark(csv);
        return g_steal_pointer(&csv);
    }
    return NULL;
}

size_t csv_table_rows(const CsvTable *csv) {
    return csv->rows->len - 1;
}

const char *csv_table_heading(const CsvTable *csv, int column) {
    return cell_of(csv, row_at(csv, 0), position_of(csv, column));
}

char *csv_table_heading_unit(const CsvTable *csv, int column) {
    const char *bracket = strpbrk(csv_table_heading(csv, column), "([");
    return bracket ? g_strstrip(g_strndup(bracket + 1, strcspn(bracket + 1, ")]"))) : g_strdup("");
}

const char *csv_table_text(const CsvTable *csv, size_t row, int column) {
    return cell_of(csv, row_at(csv, row + 1), position_of(csv, column));
}

FileLocation csv_table_location(const CsvTable *csv, size_t row, int column) {
    return (FileLocation){csv->path, row_at(csv, row + 1)->line,
                          MAX(position_of(csv, column) + 1, 1)};
}

bool csv_table_add_location(const CsvTable *csv, size_t row, int column, GError **error) {
    g_prefix_error(error, "%s: ", csv->columns[column].name);
    return error_add_location(csv_table_location(csv, row, column), error);
}

char csv_table_decimal_mark(const CsvTable *csv) {
    return csv->decimal_mark;
}

bool csv_table_number(const CsvTable *csv, size_t row, int column, double *number, GError **error) {
    const char *text = csv_table_text(csv, row, column);
    return !text[0] || locale_number_parse(text, csv->decimal_mark, number, error) ||
           csv_table_add_location(csv, row, column, error);
}

static bool is_read(const CsvTable *csv, size_t position) {
    for (int column = 0; csv->columns[column].name; column++)
        if (position_of(csv, column) == position)
            return true;
    return false;
}

const char *csv_table_find_unread(const CsvTable *csv, size_t row, bool (*test)(const char *text)) {
    for (size_t i = 0; i < row_at(csv, row + 1)->count; i++)
        if (!is_read(csv, i) && test(cell_of(csv, row_at(csv, row + 1), i)))
            return cell_of(csv, row_at(csv, 0), i);
    return NULL;
}

void csv_table_log_unread(const CsvTable *csv) {
    g_autoptr(GString) unread = g_string_new(NULL);
    for (size_t i = 0; i < row_at(csv, 0)->count; i++) {
        const char *heading = cell_of(csv, row_at(csv, 0), i);
        if (heading[0] && !is_read(csv, i))
            g_string_append_printf(unread, "%s'%.40s'", unread->len ? ", " : "", heading);
    }
    if (csv->total_line)
        log_notice("%s:%zu: this row of sums is not read", csv->path, csv->total_line);
    if (unread->len)
        log_notice("%s: these columns are not read: %s", csv->path, unread->str);
}
