// Putting this process on some cores and NUMA nodes, and finding out where it really is.
#pragma once

#include "topology/hwloc.h"

// Lists such as "0-3,8". An empty one leaves things as they are.
typedef struct {
    char cpus[2048];
    char memory_nodes[128];
} Placement;

// The processors that this thread may run on. The caller frees it.
HwlocBitmap *binding_cpus(HwlocTopology *hwloc);

// Moves every thread, and has this one's new memory come from those nodes if it can.
bool binding_apply(HwlocTopology *hwloc, const Placement *placement, GError **error);

// Adds the NUMA nodes that hold a sample of these pages, as far as the kernel tells.
void binding_locate(HwlocTopology *hwloc, const void *start, size_t size, HwlocBitmap *nodes);
