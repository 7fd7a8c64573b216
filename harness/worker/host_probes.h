// Short measurements beside the samples, which say where an operation's time goes. Both leave the
// outputs written, so a reset follows.
#pragma once

#include "worker/timing.h"

// The CPU time that starting one operation takes, without any wait for the device. It also
// notes the shape in which the operation launches its own kernel.
bool probe_host_work(const Loop *loop, double *seconds, GError **error);

// Times each of the benchmark's stages alone, and records which is the slowest.
bool probe_stages(const Loop *loop, GError **error);
