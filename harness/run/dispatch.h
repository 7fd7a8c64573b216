// The coordinator's part while a run measures: turns, and the traffic of a busy network.
#pragma once

#include "run/group_run.h"
#include "run/heartbeat.h"

typedef struct {
    RollCall *roll;
    Ledger *ledger;
    const Schedule *schedule;
    Progress progress;
    bool lost_node;
} Conductor;

// Goes on until all is done, a rank is interrupted, or a lost node stands in the way.
bool conduct_phases(Conductor *conductor, GError **error);
