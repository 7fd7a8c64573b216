// Makes short extra measurements that show where an operation's time goes. Both probes write the
// outputs, so the caller must reset afterwards.
#pragma once

#include "worker/timing.h"

// Measures the CPU time needed to start one operation, without any wait for the device. Also
// records the launch shape of the operation's kernel.
bool probe_host_work(const Loop *loop, double *seconds, GError **error);

// Times each of the benchmark's stages alone, and records which is the slowest.
bool probe_stages(const Loop *loop, GError **error);
