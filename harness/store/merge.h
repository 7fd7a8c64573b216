#pragma once

#include "store/database.h"

typedef struct {
    int64_t runs, new_runs, results, new_results; // of the file
} Merged;

// Adds a file to a draft from database_update_atomic(), all or nothing; schema/merge.sql says how.
// `tags` is an object, or NULL. A damaged or foreign file is ERROR_INPUT.
bool merge_file(Database *into, const char *path, json_t *tags, Merged *merged, GError **error);
