// What one process sees through all the back ends.
#pragma once

#include "api/device.h"

enum { DEFAULT_DISCOVERY_SECONDS = 60 }; // where no job says how long to wait

typedef struct {
    Inventory backends[BACKEND_COUNT];
} Discovery;

// One in which every back end has this problem, or with "" none, and no devices.
Discovery *discovery_new(const char *problem);

// Asks a worker of each back end. One that fails, or is silent for `timeout` seconds, only makes
// its back end unavailable.
Discovery *discover_devices(double timeout);
void discovery_free(Discovery *discovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Discovery, discovery_free)

// For each back end, its versions or why it is unavailable.
json_t *discovery_describe(const Discovery *discovery);

json_t *discovery_to_message(const Discovery *discovery);
Discovery *discovery_from_message(const json_t *message);

// The device as that back end describes it, or NULL.
const DeviceInfo *discovery_find(const Discovery *discovery, BackendId backend, const char *id);
bool discovery_sees(const Discovery *discovery, const char *id);

// Adds the devices that an array of DeviceInfo lacks, each once whichever back ends see it, and
// keeps it in the order that gives devices their index: GPUs by PCI address, then the others.
void discovery_collect(const Discovery *discovery, GArray *devices);

// Resolves `auto`. Even on error, `chosen` is the back end to record. A device that the back end
// can never run is ERROR_UNSUPPORTED; one that the node's software should run is ERROR_FAILED.
bool discovery_choose_backend(const Discovery *discovery, const DeviceInfo *device, BackendId asked,
                              BackendId *chosen, GError **error);
