// Takes the inventories of several selections, so that one SQL file can judge them all: the two
// sides of `compare`, or the offers' machines in `cost`.
#pragma once

#include "report/selection.h"

// Adds the nodes and cards that `terms` select, or all of them if `terms` is NULL, to the tables
// that scripts/rules/sides.sql reads. Drops all other temporary tables. `has_results` may be NULL.
bool side_add(const Selection *selection, const char *side, const char *terms, bool *has_results,
              GError **error);
