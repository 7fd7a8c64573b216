// The results that a question is about.
#pragma once

#include "report/selection.h"

typedef struct {
    Database *database;
    const char *const *selections; // these two as for selection_apply()
    const char *since;
} Scope;

// From now on the views show the scope, or only `part` of it if that is not NULL.
static inline bool scope_show(const Scope *scope, const char *part, GError **error) {
    return selection_apply_part(scope->database, scope->selections, scope->since, part, error);
}
