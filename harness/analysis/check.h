// Holds a delivery against its order. docs/acceptance.md has the clauses.
#pragma once

#include "report/selection.h"

// Fills the temporary tables that scripts/commands/check.sql reads. `job` may be NULL.
bool check_prepare(const Selection *selection, const char *order, const char *job, GError **error);
