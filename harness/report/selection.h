// Applies --select, --since and --until, which limit the part of a database that a command reads.
#pragma once

#include "store/database.h"

typedef struct {
    Database *database;
    // Each term is KIND:VALUE; the list is NULL or NULL-terminated. Terms of the same kind are
    // joined by OR, and terms of different kinds by AND.
    const char *const *terms;
    const char *since, *until; // each may be NULL
    // A series of reports reads this selection, so slow views are worked out only for the first.
    bool is_shared;
} Selection;

// Hides the views behind temporary views of the same names that hold only the selected rows, so
// that every report obeys the selection. `part` is NULL, or comma-separated terms that narrow the
// selection further. Each call undoes the previous one.
bool selection_apply(const Selection *selection, const char *part, GError **error);

// Like selection_apply(), for SQL that judges cards against their peers. The terms host:, device:
// and driver: hide nothing; they fill the temporary tables selected_host, selected_device and
// selected_name. --since hides only results. Each view fact_* becomes a temporary table.
bool selection_apply_with_facts(const Selection *selection, const char *part, GError **error);

// After selection_apply(), makes each view fact_* a temporary table, worked out from the selected
// runs and hosts alone. So `driver:570` gives the cards as they were under that driver.
bool selection_store_facts(const Selection *selection, GError **error);

// selection_apply() and selection_store_facts() in one, which on a page works out the facts once.
bool selection_apply_narrowing_facts(const Selection *selection, GError **error);
