// A run, from each rank's side. Rank 0 coordinates, and alone reads the job and writes results.
#pragma once

#include "run/heartbeat.h"
#include "run/run_record.h"

typedef struct {
    bool began; // false if it was stopped before it was recorded
    bool complete;
    RunTotals totals;
    ExitStatus status;
} RunSummary;

// Rank 0: does the run that the ledger has chosen.
bool run_coordinate(Heartbeat *heartbeat, const Job *job, RunRecorder *recorder,
                    RunSummary *summary, GError **error);

// Any other rank: serves until dismissed. False if the coordinator has stopped answering.
bool run_serve(Agent *agent, GError **error);
