// Handles the signals that ask a command to stop: TERM, INT, USR1 and HUP. They are blocked and
// polled, since libraries that MPI loads replace signal handlers.
#pragma once

#include <stdbool.h>

// Blocks the stop signals; call it before any thread starts. It also blocks PIPE, so that a write
// to a closed pipe fails with an error.
void interrupt_block(void);

// Unblocks all signals in a child, between fork and exec. It is a GSpawnChildSetupFunc.
void interrupt_unblock(void *unused);

bool interrupt_pending(void);

// Waits up to `seconds` for a stop signal, and consumes it, so that it is no longer pending.
bool interrupt_take(double seconds);

// How long another process may be silent before gpuvet gives up on it: GPUVET_PATIENCE, or 30 s.
double peer_timeout_seconds(void);
