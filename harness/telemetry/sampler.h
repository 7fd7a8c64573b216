// A card's telemetry during one case. A thread of its own reads it, so that no sample waits.
#pragma once

#include "api/outcome.h"
#include "telemetry/nvml.h"
#include "topology/hwloc.h"

// NULL stands for none, and every call takes it.
typedef struct Sampler Sampler;

// The thread may run on all of `cpus`, so that it takes no time from a worker that has few cores.
// Over a `duration` above 0, single readings are kept too.
Sampler *sampler_start(Nvml *nvml, HwlocTopology *hwloc, const HwlocBitmap *cpus, double duration);

// Clocks, temperature and power count between these two; errors count throughout.
void sampler_begin_window(Sampler *sampler);
void sampler_end_window(Sampler *sampler);

// For work whose time, or whose devices, the sensors do not cover.
void sampler_omit_energy(Sampler *sampler);

// Adds what was read, also to a case that failed, and frees them.
void sampler_finish(Sampler *sampler, Outcome *outcome);
