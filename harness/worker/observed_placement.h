// How things really were during a case, as against how they were asked for.
#pragma once

#include "api/context.h"
#include "telemetry/nvml.h"
#include "topology/binding.h"

// The processors of the worker's threads, and the NUMA nodes of the case's host memory.
void record_observed_placement(HwlocTopology *hwloc, const Placement *asked,
                               const BenchContext *bench);

// The link's generation and width.
void record_observed_link(Nvml *nvml, const BenchContext *bench);
