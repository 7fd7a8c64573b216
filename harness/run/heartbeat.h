// Receives the ranks' messages for the coordinator, and detects a rank that has stopped answering.
#pragma once

#include "run/agent.h"

typedef struct {
    Agent *agent;      // rank 0's agent, which runs whenever the coordinator waits
    double *deadlines; // by rank: when its next message is due; 0 for no deadline
    bool *is_silent;   // by rank: whether it has missed a deadline
    double checked_at, last_beat_at;
    bool is_interrupted; // some rank has been asked to stop
} Heartbeat;

void heartbeat_init(Heartbeat *heartbeat, Agent *agent);
void heartbeat_clear(Heartbeat *heartbeat);

// Sets a deadline: the rank must send a message, if only `alive`, within `seconds`.
void heartbeat_arm(Heartbeat *heartbeat, int rank, double seconds);

// Waits for the next message. A rank that misses its deadline yields a message of type "silent".
// Returns NULL if a rank has been interrupted.
json_t *heartbeat_receive(Heartbeat *heartbeat, int *sender);

// Ends every agent. Returns false if one did not answer, in which case MPI cannot shut down
// cleanly.
bool heartbeat_shutdown(Heartbeat *heartbeat, ExitStatus status);
