// Formats values for people to read, such as 24.40 us. The column's name decides the format;
// docs/writing-reports.md has the rules.
#pragma once

#include "base/json.h"

// Returns one string for each column. The list ends with NULL.
char **format_cells(const char *const *columns, const json_t *row);
