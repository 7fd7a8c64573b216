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
    int gpus;                  // GPUs per server
    const MeasurementSet *own; // what was measured under the offer's host or tag, or NULL
} OfferGpu;

// Returns an object with basis, source, origin, tool, together, slowdown, seconds, low, high and
// flags. If there is no estimate, the object has only `obstacle`, which gives the reason.
json_t *offer_estimate(const OfferGpu *offered, const WorkloadShare *share,
                       const MeasurementSet *all);
