// Ranks offers by what a unit of the user's work costs on each. docs/buying.md has the method.
#pragma once

#include "report/selection.h"

// As the user typed them; NULL for the default.
typedef struct {
    const char *quotes; // a CSV file; without one, the imported offers
    const char *const *work;
    const char *electricity, *years, *use, *budget;
} CostOptions;

// Fills the temporary tables that scripts/commands/cost.sql reads.
bool cost_prepare(const Selection *selection, const CostOptions *options, GError **error);
