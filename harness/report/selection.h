// --select and --since: the part of a database that a command reads.
#pragma once

#include "store/database.h"

typedef struct {
    Database *database;
    // Each is KIND:VALUE; the list is NULL or NULL-terminated. Terms of one kind add up, and terms
    // of different kinds narrow each other.
    const char *const *terms;
    const char *since; // may be NULL
} Selection;

// Hides the views behind temporary views of the same names that hold only the selected rows, so
// that every report obeys the selection. `part` is NULL, or further terms with commas between that
// narrow the selection. A call undoes the one before.
bool selection_apply(const Selection *selection, const char *extra_terms, GError **error);
