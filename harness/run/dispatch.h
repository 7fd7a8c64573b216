// The coordinator's main loop: hands out work items phase by phase, and starts and stops the
// traffic for `network: busy`.
#pragma once

#include "run/group_run.h"
#include "run/heartbeat.h"

typedef struct {
    Heartbeat *heartbeat;
    RunRecorder *recorder;
    const Schedule *schedule;
    Progress progress;
    bool lost_node;
    double sensors_due; // the earliest time for the next commit of the running cases' sensor logs
} Dispatcher;

// Runs until all work is done, a rank is interrupted, or a lost node prevents the remaining phases.
bool dispatch_phases(Dispatcher *dispatcher, GError **error);
