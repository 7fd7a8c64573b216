// TERM, INT and USR1 ask a run to stop. They are blocked and polled, since libraries that MPI
// loads replace signal handlers.
#pragma once

#include <stdbool.h>

// Call before any thread starts. It also turns PIPE and XFSZ into errors of the failing write.
void interrupt_block(void);

bool interrupt_pending(void);
