// Merges one gpuvet database into another.
#pragma once

#include "store/database.h"

typedef struct {
    int64_t runs, new_runs, results, new_results; // counts for the file that was merged
} Merged;

// Merges the file at `path` into a copy from database_update_atomic(), all or nothing;
// schema/merge.sql has the rules. `tags` is an object, or NULL. A file that is damaged or not
// gpuvet's is ERROR_INPUT.
bool merge_file(Database *into, const char *path, json_t *tags, Merged *merged, GError **error);
