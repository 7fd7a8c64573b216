// Chooses a worker's cores and memory, as `numa` and `host_cores` ask.
#pragma once

#include "api/conditions.h"
#include "topology/binding.h"
#include "topology/topology.h"

typedef struct {
    const Topology *topology;
    const DeviceInfo *device;
    const Bitmap *allowed; // the rank's processors; empty if they are not known
} Site;

// `taken` has the cores of the group's other members on the node, and gets this one's. What the
// machine lacks is ERROR_UNSUPPORTED, and what only the rank lacks is ERROR_WITHHELD.
bool place_worker(Site site, const Value *conditions, Bitmap *taken, Placement *placement,
                  GError **error);

// May the rank use a core near the device?
bool site_is_near(Site site);
