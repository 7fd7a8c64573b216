// Selects which of one node's devices run at the same time, as `concurrency` and `spread` ask.
#pragma once

#include "run/cluster.h"

// Returns an array of device sets, each an array of `const Assignment *`. Every device is in at
// least one set. Returns NULL, with the error of require_devices(), if the node has too few.
GPtrArray *select_device_sets(const Node *node, Value concurrency, uint64_t spread, GError **error);

// Fails if the run has fewer than `needed` devices on the node. The error is ERROR_NOT_ALLOCATED if
// a larger allocation would have enough GPUs, ERROR_UNAVAILABLE if the node may have enough all the
// same, and otherwise ERROR_UNSUPPORTED.
bool require_devices(const Node *node, double needed, GError **error);
