// How long one GPU of an offer takes for one case: measured if it can be, and otherwise predicted.
#pragma once

#include "analysis/workload_filter.h"

typedef struct {
    WorkChoice choice;
    const Known *example; // of its workload
} MixPart;

typedef struct {
    const char *gpu;
    Card card;
    bool is_catalogued;
    int gpus;            // of a server
    const Evidence *own; // what was measured under the offer's host or tag, or NULL
} Offered;

// An object with basis, source, tool, together, seconds, low, high and flags; or with an obstacle.
json_t *offer_time(const Offered *offered, const MixPart *part, const Evidence *all);
