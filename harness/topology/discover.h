// Builds a Topology from this machine, or from an hwloc XML file.
#pragma once

#include "topology/topology.h"

// Describes this machine, with its network ports. A link has the highest speed that both its ends
// support, not the lower speed of an idle GPU.
Topology *topology_discover(GError **error);

// Reads a file from `lstopo FILE.xml`, with the link speeds at the time of writing. Any fault is
// ERROR_INPUT. This function forks, so an MPI rank must not call it.
Topology *topology_read(const char *path, GError **error);
