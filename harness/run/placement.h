// Chooses a worker's cores and NUMA memory nodes, as `numa` and `host_cores` ask.
#pragma once

#include "api/conditions.h"
#include "topology/binding.h"
#include "topology/topology.h"

typedef struct {
    const Topology *topology;
    const DeviceInfo *device;
    const HwlocBitmap *allowed; // the rank's processors; empty if they are not known
} PlacementInput;

// Fills in `placement`. `taken` holds the cores of the group's other members on the node, and this
// worker's cores are added to it. The error is ERROR_UNSUPPORTED if the machine lacks the cores,
// and ERROR_NOT_ALLOCATED if only the rank lacks them.
bool place_worker(PlacementInput input, const Value *conditions, HwlocBitmap *taken,
                  Placement *placement, GError **error);

// Returns whether the rank may use a core near the device.
bool has_core_near_device(PlacementInput input);
