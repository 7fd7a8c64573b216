// TERM, INT, USR1 and HUP ask a command to stop. They are blocked and polled, since libraries that
// MPI loads replace signal handlers.
#pragma once

#include <stdbool.h>

// Call before any thread starts. It also turns PIPE into an error of the failing write.
void interrupt_block(void);

// For a child, between fork and exec: a GSpawnChildSetupFunc.
void interrupt_unblock(void *unused);

bool interrupt_pending(void);

// Waits up to `seconds` for one, and takes it, so that it is no longer pending.
bool interrupt_take(double seconds);

// How long another process may be silent before gpuvet gives up on it: GPUVET_PATIENCE, or 30 s.
double peer_timeout_seconds(void);
