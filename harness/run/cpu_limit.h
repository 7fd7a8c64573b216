// Limits a worker to a share of CPU time, by repeatedly stopping and continuing its processes. This
// method needs no privilege and no control group, and also limits the driver's threads.
#pragma once

#include "topology/binding.h"

#include <sys/types.h>

typedef struct CpuLimit CpuLimit;

// Starts limiting the process group of `leader`, which must not be reaped before cpu_limit_end().
CpuLimit *cpu_limit_start(pid_t leader, double share, const Placement *placement);

// Lets the process group run freely, and frees the limit. Returns the share of the time in which
// the processes were not stopped, or NaN if the limit was too brief to measure.
double cpu_limit_end(CpuLimit *cpu_limit);
