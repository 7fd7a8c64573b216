// Collects a GPU's telemetry during one case. A separate thread reads the sensors, so that no
// timing sample waits for them.
#pragma once

#include "api/outcome.h"
#include "telemetry/nvml.h"
#include "topology/hwloc.h"

// A NULL sampler means no telemetry, and every function accepts it.
typedef struct Sampler Sampler;

// Starts the thread, which may run on all of `cpus` so that it takes no time from a worker with few
// cores. If `duration` is above 0, individual readings are kept too. NVLink's counters are read
// only with `watches_nvlinks`, so that a case on one GPU does not wait for them.
Sampler *sampler_start(Nvml *nvml, HwlocTopology *hwloc, const HwlocBitmap *cpus, double duration,
                       bool watches_nvlinks);

// Clocks, temperature and power are read only between these two calls. Errors are counted
// throughout.
void sampler_begin_window(Sampler *sampler);
void sampler_end_window(Sampler *sampler);

// Leaves out the energy metric, for work whose time or devices the sensors do not fully cover.
void sampler_omit_energy(Sampler *sampler);

// Adds the readings to the outcome, even of a failed case, and frees the sampler.
void sampler_finish(Sampler *sampler, Outcome *outcome);
