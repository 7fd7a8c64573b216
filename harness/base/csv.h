// A table as a spreadsheet saves it: commas, semicolons or tabs, columns in any order and letter
// case, a title above the header, empty rows, and a row of sums at the end.
#pragma once

#include "base/input.h"

// A table of them ends with one that has no name.
typedef struct {
    const char *name;
    // A regular expression for the heading in lower case, with only its letters and digits and
    // without what is in brackets. NULL stands for the name.
    const char *pattern;
    bool is_required, is_numeric;
} CsvColumn;

typedef struct CsvTable CsvTable;

// Does one of the first lines have all the required columns?
bool csv_table_has_header(const char *text, const CsvColumn *columns);

// The path and the columns must outlast it. Every error is ERROR_INPUT.
CsvTable *csv_table_parse(const char *path, const char *text, const CsvColumn *columns,
                          GError **error);
void csv_table_free(CsvTable *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvTable, csv_table_free)

size_t csv_table_rows(const CsvTable *csv);

// `column` is a position in the table of columns. What is not there is "".
const char *csv_table_heading(const CsvTable *csv, int column);
const char *csv_table_text(const CsvTable *csv, size_t row, int column);

// What the heading has in brackets, as in "Time (ms)", or "". The caller frees it.
char *csv_table_heading_unit(const CsvTable *csv, int column);

// The place's column counts cells.
FileLocation csv_table_location(const CsvTable *csv, size_t row, int column);

// Puts the cell's place and its column's name before the error, and is false.
bool csv_table_add_location(const CsvTable *csv, size_t row, int column, GError **error);

#define FAIL_IN(error, csv, row, column, ...)                                                      \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), csv_table_add_location(csv, row, column, error),       \
     failed())

// '.' or ',', as the sheet's numbers or else its separator show; or 0.
char csv_table_decimal_mark(const CsvTable *csv);

// From 0 on. An empty cell leaves the number as it is.
bool csv_table_number(const CsvTable *csv, size_t row, int column, double *number, GError **error);

// Says on standard error what is not read, since a column may be misspelt.
void csv_table_log_unread(const CsvTable *csv);
