// Reads a CSV file as spreadsheets save it: separated by commas, semicolons or tabs, with columns
// in any order and letter case, and perhaps with a title above the header, empty rows, and a row of
// sums at the end.
#pragma once

#include "base/input.h"

// A column to look for. An array of columns ends with one that has no name.
typedef struct {
    const char *name;
    // A regular expression that the heading must match, once the heading is in lower case and
    // stripped of all but letters and digits. It is tried without the heading's bracketed text, and
    // then with it. NULL means the column's name.
    const char *pattern;
    bool is_required, is_numeric;
    // If no heading matches `pattern`, a regular expression for the heading as it is written, in
    // any letter case; or NULL.
    const char *fallback;
} CsvColumn;

typedef struct CsvTable CsvTable;

// Returns true if one of the first lines has all the required columns.
bool csv_table_has_header(const char *text, const CsvColumn *columns);

// Parses the text. `path` and `columns` must outlive the table. Every error is ERROR_INPUT.
CsvTable *csv_table_parse(const char *path, const char *text, const CsvColumn *columns,
                          GError **error);
void csv_table_free(CsvTable *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvTable, csv_table_free)

size_t csv_table_rows(const CsvTable *csv);

// `column` is an index into the array of CsvColumn. A missing column or cell gives "".
const char *csv_table_heading(const CsvTable *csv, int column);
const char *csv_table_text(const CsvTable *csv, size_t row, int column);

// Returns the heading's text in brackets, such as "ms" for "Time (ms)", or "". The caller frees it.
char *csv_table_heading_unit(const CsvTable *csv, int column);

// Returns a cell's location, whose column counts cells and not characters.
FileLocation csv_table_location(const CsvTable *csv, size_t row, int column);

// Prefixes the error with the cell's location and its column's name, and returns false.
bool csv_table_add_location(const CsvTable *csv, size_t row, int column, GError **error);

#define FAIL_IN(error, csv, row, column, ...)                                                      \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), csv_table_add_location(csv, row, column, error),       \
     failed())

// Returns the decimal mark, '.' or ',', that the file's numbers or else its separator imply.
// Returns 0 if that is unclear.
char csv_table_decimal_mark(const CsvTable *csv);

// Parses a cell as a number that is not negative. An empty cell leaves `number` unchanged.
bool csv_table_number(const CsvTable *csv, size_t row, int column, double *number, GError **error);

// Returns the heading of a column that is not read, and whose cell in this row passes the test; or
// NULL.
const char *csv_table_find_unread(const CsvTable *csv, size_t row, bool (*test)(const char *text));

// Lists on standard error the columns and the row of sums that were not read, since a heading may
// be misspelt.
void csv_table_log_unread(const CsvTable *csv);
