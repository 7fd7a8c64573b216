// Finds out how NCCL is set up. NCCL names its transports only in its log.
#pragma once

#include <stddef.h>

// Unless the user has named a log file, makes NCCL log into memory. Call it before NCCL's first
// call. Returns the length of the log so far.
size_t nccl_log_start(void);

// Returns the transports that the log names after `offset`, such as "P2P/CUMEM + NET/IB/GDRDMA".
char *nccl_log_transports(size_t offset);

// Returns the NCCL_* variables with which the process started, sorted, as "NAME=VALUE ...".
char *nccl_settings(void);
