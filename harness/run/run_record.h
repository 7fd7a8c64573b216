// A run's account in the database: how it begins or is taken up again, each commit, and its end.
#pragma once

#include "run/schedule.h"
#include "store/resume.h"
#include "store/writer.h"

typedef struct {
    const char *resume; // NULL for a new run; "" for the newest that fits; or the start of an id
    bool retry_failed;
} Resumption;

typedef struct {
    Writer *writer;
    Resumption resumption;
    PastRun run;
    bool is_resumed;
    char owner[256];
} Ledger;

// Chooses the run, and changes nothing yet.
bool ledger_choose(Ledger *ledger, Writer *writer, const Job *job, Resumption resumption,
                   GError **error);

// Commits the run with its hosts, devices and problems, gives each assignment its row, and tells
// the schedule what is done. Devices that have gone are added to `remarks`, of Remark.
bool ledger_open(Ledger *ledger, Schedule *schedule, GArray *remarks, GError **error);

// One transaction.
bool ledger_add_results(Ledger *ledger, const ResultRecord *results, size_t count, GError **error);
// A problem that the run has already is not added again.
bool ledger_add_problem(Ledger *ledger, const Remark *remark, GError **error);

bool ledger_close(Ledger *ledger, bool complete, RunTotals *totals, GError **error);
