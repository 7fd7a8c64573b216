// A card's telemetry during one case. A thread of its own reads it, so that no sample waits.
#pragma once

#include "api/outcome.h"
#include "telemetry/nvml.h"
#include "topology/hwloc.h"

// NULL stands for none, and every call takes it.
typedef struct Sensors Sensors;

// The thread may run on all of `cpus`, so that it takes no time from a worker that has few cores.
// Over a `duration` above 0, single readings are kept too.
Sensors *sensors_start(Nvml *nvml, Machine *machine, const Bitmap *cpus, double duration);

// Clocks, temperature and power count between these two; errors count throughout.
void sensors_begin_window(Sensors *sensors);
void sensors_end_window(Sensors *sensors);

// For work whose time, or whose devices, the sensors do not cover.
void sensors_omit_energy(Sensors *sensors);

// Adds what was read, also to a case that failed, and frees them.
void sensors_finish(Sensors *sensors, Outcome *outcome);
