// A run's account in the database: how it begins or is taken up again, each commit, and its end.
#pragma once

#include "run/schedule.h"
#include "store/resume.h"
#include "store/writer.h"

typedef struct {
    const char *resume; // NULL for a new run; "" for the newest that fits; or the start of an id
    bool retry_failed;
} ResumeOptions;

typedef struct {
    Writer *writer;
    ResumeOptions resume_options;
    StoredRun run;
    bool is_resumed;
    char owner[256];
} RunRecorder;

// Chooses the run, and changes nothing yet.
bool run_select(RunRecorder *recorder, Writer *writer, const Job *job, ResumeOptions resume_options,
                GError **error);

// Commits the run with its hosts, devices and problems, gives each assignment its row, and tells
// the schedule what is done. Devices that have gone are added to `diagnostics`, of Diagnostic.
bool run_begin(RunRecorder *recorder, Schedule *schedule, GArray *diagnostics, GError **error);

// One transaction.
bool run_add_results(RunRecorder *recorder, const ResultRecord *results, size_t count,
                     GError **error);
// A problem that the run has already is not added again.
bool run_add_problem(RunRecorder *recorder, const Diagnostic *diagnostic, GError **error);

bool run_end(RunRecorder *recorder, bool complete, RunTotals *totals, GError **error);
