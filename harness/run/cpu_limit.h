// Gives a worker only a share of the time, by stopping its processes and letting them go on again.
// That takes no privilege and no control group, and reaches the driver's threads too.
#pragma once

#include "topology/binding.h"

#include <sys/types.h>

typedef struct CpuLimit CpuLimit;

// `leader` heads a process group, and must not be reaped before the throttle's end.
CpuLimit *cpu_limit_start(pid_t leader, double share, const Placement *placement);

// Lets the group run, and frees the throttle. Gives the share of the time in which the group was
// not stopped, or NaN if that was too short to tell.
double cpu_limit_end(CpuLimit *cpu_limit);
