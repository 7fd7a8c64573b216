// The coordinator's part while a run measures: turns, and the traffic of a busy network.
#pragma once

#include "run/group_run.h"
#include "run/heartbeat.h"

typedef struct {
    Heartbeat *heartbeat;
    RunRecorder *recorder;
    const Schedule *schedule;
    Progress progress;
    bool lost_node;
} Dispatcher;

// Goes on until all is done, a rank is interrupted, or a lost node stands in the way.
bool dispatch_phases(Dispatcher *dispatcher, GError **error);
