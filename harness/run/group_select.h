// Which of one node's devices run at once, as `concurrency` and `spread` ask.
#pragma once

#include "run/cluster.h"

// An array of teams, each an array of `const Assignment *`. Every device is in at least one.
// NULL if the node has too few: with ERROR_NOT_ALLOCATED where it has more GPUs than the run sees.
GPtrArray *select_device_sets(const Node *node, Value concurrency, uint64_t spread, GError **error);

// The same error, for anything else that takes so many of the node's devices.
bool require_devices(const Node *node, double needed, GError **error);
