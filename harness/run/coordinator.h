// Carries out a run on each rank. Rank 0 is the coordinator: it alone reads the job and writes
// results.
#pragma once

#include "run/heartbeat.h"
#include "run/run_record.h"

typedef struct {
    bool began; // false if the run was stopped before it was recorded
    bool complete;
    RunTotals totals;
    ExitStatus status;
} RunSummary;

// For rank 0: carries out the run that run_select() chose.
bool run_coordinate(Heartbeat *heartbeat, const Job *job, RunRecorder *recorder,
                    RunSummary *summary, GError **error);

// For every other rank: runs the agent until the run ends. Returns false if the coordinator has
// stopped answering.
bool run_serve(Agent *agent, GError **error);
