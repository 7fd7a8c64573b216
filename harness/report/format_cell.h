// Values as people read them. A column's name says what it holds; docs/reports.md has the rules.
#pragma once

#include "base/json.h"

// A text for each column, NULL-terminated.
char **format_cells(const char *const *columns, const json_t *row);
