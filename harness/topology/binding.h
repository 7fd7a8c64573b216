// Binds this process to cores and NUMA nodes, and finds out where it really runs.
#pragma once

#include "topology/hwloc.h"

// Both members are lists such as "0-3,8". An empty list leaves the binding unchanged.
typedef struct {
    char cpus[2048];
    char memory_nodes[128];
} Placement;

// Returns the CPUs that this thread may run on. The caller frees the bitmap.
HwlocBitmap *binding_cpus(HwlocTopology *hwloc);

// Binds every thread to the placement's CPUs and, if permitted, this thread's new memory to its
// NUMA nodes.
bool binding_apply(HwlocTopology *hwloc, const Placement *placement, GError **error);

// Adds to `nodes` the NUMA nodes that hold a sample of these pages, as far as the kernel reports
// them.
void binding_locate(HwlocTopology *hwloc, const void *start, size_t size, HwlocBitmap *nodes);
