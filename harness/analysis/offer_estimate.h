// How long one GPU of an offer takes for one case: measured if it can be, and otherwise predicted.
#pragma once

#include "analysis/workload_filter.h"

typedef struct {
    WorkloadFilter filter;
    const Measurement *example; // of its workload
} WorkloadShare;

typedef struct {
    const char *gpu;
    GpuModel model;
    bool is_catalogued;
    int gpus;                  // of a server
    const MeasurementSet *own; // what was measured under the offer's host or tag, or NULL
} OfferGpu;

// An object with basis, source, tool, together, seconds, low, high and flags; or with an obstacle.
json_t *offer_estimate(const OfferGpu *offered, const WorkloadShare *share,
                       const MeasurementSet *all);
