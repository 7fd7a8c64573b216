// --select and --since.
#pragma once

#include "store/database.h"

// Hides the views behind temporary ones of the same names that hold only what is selected, so that
// any report obeys without knowing. `selections` is NULL or NULL-terminated; `since` may be NULL.
// Selections of one kind add up; those of different kinds narrow each other.
bool selection_create_views(Database *database, const char *const *selections, const char *since,
                            GError **error);

// The same, and within that only what `part` selects: one selection, or several with commas
// between. Either call undoes an earlier one.
bool selection_create_part_views(Database *database, const char *const *selections,
                                 const char *since, const char *part, GError **error);
