// Reads a job's key `devices`, and tests whether a device matches it.
#pragma once

#include "api/device.h"
#include "spec/yaml.h"

typedef enum { DEVICES_AUTO, DEVICES_GPU, DEVICES_CPU, DEVICES_ALL, DEVICES_LISTED } DeviceChoice;

extern const char *const device_choice_names[]; // names for all choices but DEVICES_LISTED

typedef struct {
    enum { BY_INDEX, BY_PCI_ADDRESS, BY_ID } by;
    uint64_t index;
    char text[128]; // a PCI address in its full form, or else as typed
} DeviceFilter;

// `device_filters` is an array of DeviceFilter, which stays empty unless the devices are listed.
bool device_filters_read(const YamlNode *node, DeviceChoice *choice, GArray *device_filters,
                         GError **error);

// `index` is the device's position on its node.
bool device_filter_matches(const DeviceFilter *filter, const DeviceInfo *device, size_t index);
