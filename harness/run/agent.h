// Every rank runs an agent. It does as the coordinator says, through an attendant for each device.
//
//   <- hello     discover ->   measure ->, proceed ->    traffic ->, quiet ->   finish ->
//                <- survey     <- waiting, <- outcome    <- traffic, <- quiet   <- bye
//
// At any time it may say `interrupted`, and while it is busy it says `alive`.
#pragma once

#include "base/exit_status.h"
#include "run/worker_monitor.h"

typedef struct {
    Comm *comm;
    GPtrArray *monitors;
    GHashTable *health_table; // theirs
    RelayPump *traffic;       // keeps the network busy
    bool is_stopping_traffic;
    bool is_finished, has_reported_interrupt;
    double last_activity, last_sent_at, last_received_at;
    double discovery_timeout; // as the coordinator set it
    ExitStatus status;        // the run's, once finished
} Agent;

void agent_start(Agent *agent, Comm *comm);
void agent_clear(Agent *agent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agent, agent_clear)

// Deals with what has happened. False if nothing has.
bool agent_step(Agent *agent);

// Sleeps a little: longer, the longer nothing has happened. While it carries data, it only yields.
void agent_idle(const Agent *agent);

double heartbeat_seconds(void);
