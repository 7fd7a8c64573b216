// Prepares `gpuvet compare`, which shows two selections of results side by side.
#pragma once

#include "report/selection.h"

// Fills the temporary tables that scripts/commands/compare.sql reads, and drops all others. A
// selection without a result is ERROR_INPUT.
bool compare_prepare(const Selection *selection, const char *a, const char *b, GError **error);
