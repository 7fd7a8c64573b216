// The coordinator's ear: it passes on what the ranks say, and notices one that has stopped
// answering.
#pragma once

#include "run/agent.h"

typedef struct {
    Agent *agent;      // rank 0's own, which works along whenever the coordinator waits
    double *deadlines; // by rank: when it must next have spoken; 0 for never
    bool *is_silent;   // by rank: given up on
    double checked_at, last_beat_at;
    bool is_interrupted; // some rank has been asked to stop
} Heartbeat;

void heartbeat_init(Heartbeat *heartbeat, Agent *agent);
void heartbeat_clear(Heartbeat *heartbeat);

// From now on, the rank must speak within `seconds`, or say that it is alive.
void heartbeat_arm(Heartbeat *heartbeat, int rank, double seconds);

// Waits for a message. For a rank that has been silent too long, it is one of the type "silent".
// NULL if it is the news of an interruption.
json_t *heartbeat_receive(Heartbeat *heartbeat, int *sender);

// Ends every agent. False if one did not answer, and MPI can therefore not end in order.
bool heartbeat_shutdown(Heartbeat *heartbeat, ExitStatus status);
