// Finds how long one GPU of an offer takes for one case: from a measurement if there is one, and
// otherwise from a prediction.
#pragma once

#include "analysis/workload_filter.h"

typedef struct {
    WorkloadFilter filter;
    const Measurement *example; // any measurement of the workload
} WorkloadShare;

typedef struct {
    const char *gpu;
    GpuModel model;
    bool is_catalogued;
    int gpus, servers;         // the GPUs are those of one server
    const MeasurementSet *own; // what was measured under the offer's host or tag, or NULL
    ProgramNeeds needs;
} OfferedGpu;

// Returns an object with basis, source, origin, tool, together, slowdown, seconds, low, high and
// flags, and `is_split` if a group of GPUs does the work together. If there is no estimate,
// `obstacle` gives the reason, and `is_failure` is set if the case ran and failed.
json_t *offer_estimate(const OfferedGpu *offered, const WorkloadShare *share,
                       const MeasurementSet *all);
