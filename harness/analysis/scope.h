// The results that a question is about.
#pragma once

#include "report/selection.h"

typedef struct {
    Database *database;
    const char *const *selections; // these two as for selection_create_views()
    const char *since;
} Selection;

// From now on the views show the scope, or only `part` of it if that is not NULL.
static inline bool selection_apply(const Selection *selection, const char *part, GError **error) {
    return selection_create_part_views(selection->database, selection->selections, selection->since,
                                       part, error);
}
