// Every rank runs an agent. It does as the coordinator says, through a worker, and answers for that
// worker when it crashes or hangs.
//
//   <- hello       discover ->    measure ->, proceed ->      finish ->     <- interrupted
//                  <- survey      <- waiting, <- outcome      <- bye        <- alive, while busy
#pragma once

#include "base/exit_status.h"
#include "run/comm.h"
#include "run/worker_process.h"
#include "wire/messages.h"

typedef struct {
    Comm *comm;
    WorkerProcess *worker;
    Task task; // the latest, which is also what the worker has open
    enum { AGENT_IDLE, AGENT_STARTING, AGENT_MEASURING, AGENT_WAITING, AGENT_FINISHED } state;
    double deadline, waiting_since;
    GHashTable *records; // by device and back end: how their workers have fared
    bool told_of_interrupt;
    double last_activity, spoke_at, heard_at;
    double discovery_timeout; // as the coordinator set it
    ExitStatus status;        // the run's, once finished
} Agent;

void agent_start(Agent *agent, Comm *comm);
void agent_clear(Agent *agent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agent, agent_clear)

// Deals with one thing that has happened. False if nothing has.
bool agent_step(Agent *agent);

// Sleeps a little: longer, the longer nothing has happened.
void agent_rest(const Agent *agent);

double heartbeat_seconds(void);

// How long a worker may take to start, given a case's timeout.
double start_timeout(double case_timeout);
