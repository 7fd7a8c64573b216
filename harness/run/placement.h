// Chooses a worker's cores and memory, as `numa` and `host_cores` ask.
#pragma once

#include "api/conditions.h"
#include "topology/binding.h"
#include "topology/topology.h"

typedef struct {
    const Topology *topology;
    const DeviceInfo *device;
    const HwlocBitmap *allowed; // the rank's processors; empty if they are not known
} PlacementInput;

// `taken` has the cores of the group's other members on the node, and gets this one's. What the
// machine lacks is ERROR_UNSUPPORTED, and what only the rank lacks is ERROR_NOT_ALLOCATED.
bool place_worker(PlacementInput input, const Value *conditions, HwlocBitmap *taken,
                  Placement *placement, GError **error);

// May the rank use a core near the device?
bool has_core_near_device(PlacementInput input);
