// What a database knows of runs that may go on.
#pragma once

#include "store/database.h"

typedef struct {
    int64_t row; // 0 if there is no such run
    char uuid[37], submission_id[37];
    char fingerprint[65];
    char owner[256];
    bool is_running, is_complete;
    bool has_problems; // other than devices that have gone for good
} StoredRun;

// The newest run with this fingerprint that is unfinished or, `with_failures`, has a failed result.
// One that has been on this host goes before those that have not.
bool resume_find_unfinished(Database *database, const char *fingerprint, const char *host_id,
                            bool with_failures, StoredRun *run, GError **error);

// The one run whose id starts so. None, or several, is ERROR_INPUT.
bool resume_find_named(Database *database, const char *prefix, StoredRun *run, GError **error);

bool resume_find_newest(Database *database, StoredRun *run, GError **error);

typedef struct {
    int64_t device, case_digest, group;
    int group_size, repeat;
    bool has_failed, was_withheld;
} StoredItem;

// Calls `found` for each piece of work that a device has had a part in.
typedef void (*StoredItemFn)(const StoredItem *item, void *context);
bool resume_stored_items(Database *database, int64_t device, StoredItemFn found, void *context,
                         GError **error);

// Of the latest attempts, and the worst status that a problem gives the run, or 0.
typedef struct {
    uint64_t ok, skipped, failed;
    int problem_status;
} RunTotals;

bool resume_totals(Database *database, int64_t run, RunTotals *totals, GError **error);
