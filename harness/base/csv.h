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
} SheetColumn;

typedef struct Sheet Sheet;

// Does one of the first lines have all the required columns?
bool sheet_has_header(const char *text, const SheetColumn *columns);

// The path and the columns must outlast it. Every error is ERROR_INPUT.
Sheet *sheet_parse(const char *path, const char *text, const SheetColumn *columns, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

size_t sheet_rows(const Sheet *sheet);

// `column` is a position in the table of columns. What is not there is "".
const char *sheet_heading(const Sheet *sheet, int column);
const char *sheet_text(const Sheet *sheet, size_t row, int column);

// What the heading has in brackets, as in "Time (ms)", or "". The caller frees it.
char *sheet_heading_unit(const Sheet *sheet, int column);

// The place's column counts cells.
Place sheet_place(const Sheet *sheet, size_t row, int column);

// Puts the cell's place and its column's name before the error, and is false.
bool sheet_blame(const Sheet *sheet, size_t row, int column, GError **error);

#define FAIL_IN(error, sheet, row, column, ...)                                                    \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), sheet_blame(sheet, row, column, error), failed())

// '.' or ',', as the sheet's numbers or else its separator show; or 0.
char sheet_decimal_mark(const Sheet *sheet);

// From 0 on. An empty cell leaves the number as it is.
bool sheet_number(const Sheet *sheet, size_t row, int column, double *number, GError **error);

// Says on standard error what is not read, since a column may be misspelt.
void sheet_notice_unread(const Sheet *sheet);
