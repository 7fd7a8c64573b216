// Finds the runs in a database that can be resumed, and the work that they have already done.
#pragma once

#include "store/database.h"

typedef struct {
    int64_t row; // 0 if there is no such run
    char uuid[37], submission_id[37];
    char fingerprint[65];
    char owner[256];
    bool is_running, is_complete;
    bool has_problems; // problems other than devices that have gone for good
} StoredRun;

// Finds the newest run with this fingerprint that is unfinished or, if `with_failures` is true, has
// a failed result. A run that has used this host is preferred.
bool resume_find_unfinished(Database *database, const char *fingerprint, const char *host_id,
                            bool with_failures, StoredRun *run, GError **error);

// Finds the run whose id starts with `prefix`. No match, or several, is ERROR_INPUT.
bool resume_find_named(Database *database, const char *prefix, StoredRun *run, GError **error);

bool resume_find_newest(Database *database, StoredRun *run, GError **error);

typedef struct {
    int64_t device, case_digest, group;
    int group_size, repeat;
    bool has_failed, was_withheld;
} StoredItem;

// resume_stored_items() calls `found` for each stored work item that the device took part in.
typedef void (*StoredItemFn)(const StoredItem *item, void *context);
bool resume_stored_items(Database *database, int64_t device, StoredItemFn found, void *context,
                         GError **error);

// Counts of a run's results, using only the latest attempts. `problem_status` is the worst exit
// status among the run's problems, or 0.
typedef struct {
    uint64_t ok, skipped, failed;
    int problem_status;
} RunTotals;

bool resume_totals(Database *database, int64_t run, RunTotals *totals, GError **error);
