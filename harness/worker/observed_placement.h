// How things really were during a case, as against how they were asked for.
#pragma once

#include "api/context.h"
#include "telemetry/nvml.h"
#include "topology/binding.h"

// The processors of the worker's threads, and the NUMA nodes of the case's host memory.
void note_placement(HwlocTopology *machine, const Placement *asked, const BenchContext *bench);

// The link's generation and width.
void note_link(Nvml *nvml, const BenchContext *bench);
