// Finds the devices that one process can see through each back end.
#pragma once

#include "api/device.h"

enum { DEFAULT_DISCOVERY_SECONDS = 60 }; // the timeout when no job sets one

typedef struct {
    Inventory backends[BACKEND_COUNT];
} Discovery;

// Returns a discovery with no devices, in which every back end has `problem` ("" for none).
Discovery *discovery_new(const char *problem);

// Asks one worker of each back end for its devices. A worker that fails, or does not answer in
// `timeout` seconds, only makes its own back end unavailable.
Discovery *discover_devices(double timeout);
void discovery_free(Discovery *discovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Discovery, discovery_free)

// Returns, for each back end, its versions or the reason why it is unavailable.
json_t *discovery_describe(const Discovery *discovery);

json_t *discovery_to_message(const Discovery *discovery);
Discovery *discovery_from_message(const json_t *message);

// Returns the device as `backend` describes it, or NULL if that back end does not see it.
const DeviceInfo *discovery_find(const Discovery *discovery, BackendId backend, const char *id);
bool discovery_sees(const Discovery *discovery, const char *id);

// Adds the discovered devices to `devices`, an array of DeviceInfo. A device appears once, even if
// several back ends see it. The array is sorted into the order of device indexes: GPUs by PCI
// address, then the other devices.
void discovery_collect(const Discovery *discovery, GArray *devices);

// Chooses the back end for a device, resolving `auto`. Even on error, `chosen` is the back end to
// record. The error is ERROR_UNSUPPORTED if the back end can never run the device, and ERROR_SETUP
// if the node's software is at fault.
bool discovery_choose_backend(const Discovery *discovery, const DeviceInfo *device, BackendId asked,
                              BackendId *chosen, GError **error);
