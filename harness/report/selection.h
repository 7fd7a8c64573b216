// Applies --select and --since, which limit the part of a database that a command reads.
#pragma once

#include "store/database.h"

typedef struct {
    Database *database;
    // Each term is KIND:VALUE; the list is NULL or NULL-terminated. Terms of the same kind are
    // joined by OR, and terms of different kinds by AND.
    const char *const *terms;
    const char *since; // may be NULL
} Selection;

// Hides the views behind temporary views of the same names that hold only the selected rows, so
// that every report obeys the selection. `extra_terms` is NULL, or comma-separated terms that
// narrow the selection further. Each call undoes the previous one.
bool selection_apply(const Selection *selection, const char *extra_terms, GError **error);
