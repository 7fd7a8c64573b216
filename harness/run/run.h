// A run, from each rank's side. Rank 0 coordinates, and alone reads the job and writes results.
#pragma once

#include "run/agent.h"
#include "spec/job.h"
#include "store/database.h"

typedef struct {
    char run_id[37]; // empty if the run was never recorded
    bool complete;
    uint64_t ok, skipped, failed;
    ExitStatus status;
} RunSummary;

// Rank 0: does the run, with its own agent working along. On error, the summary tells how far it
// got.
bool run_coordinate(Agent *agent, const Job *job, Database *database, RunSummary *summary,
                    GError **error);

// Rank 0: ends every agent, whether or not there was a run.
void run_dismiss(Agent *agent, ExitStatus status);

// Any other rank: serves until dismissed.
ExitStatus run_serve(Agent *agent);
