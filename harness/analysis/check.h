// Prepares `gpuvet check`, which compares delivered machines with their order. docs/acceptance.md
// describes the order's clauses.
#pragma once

#include "report/selection.h"

// Fills the temporary tables that scripts/commands/check.sql reads. `order` is the order file's
// path. `job` names the job that the vendor was sent, or is NULL.
bool check_prepare(const Selection *selection, const char *order, const char *job, GError **error);
