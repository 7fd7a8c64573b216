// Where a Topology comes from.
#pragma once

#include "topology/topology.h"

// Links have the speed that both their ends can reach, which an idle GPU does not keep.
Topology *topology_discover(GError **error);

// From what `lstopo FILE.xml` wrote. Links are as they were then. Any fault is ERROR_INPUT.
// It forks, and so is not for a rank.
Topology *topology_read(const char *path, GError **error);
