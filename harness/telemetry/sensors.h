// Finds the provider of a device's sensors, whoever made the device.
#pragma once

#include "telemetry/provider.h"

// Both members are NULL for a device without sensors, and every function accepts that.
typedef struct {
    const SensorProvider *provider;
    void *card;
} Sensors;

Sensors sensors_open(const DeviceInfo *device);
void sensors_close(Sensors *sensors);

// Counts the node's whole cards, also those that are hidden from the back ends.
int sensors_count_gpus(void);

// Adds what the device's provider knows to `device`.
void sensors_describe(DeviceInfo *device);

// Returns NaN if there is no such sensor.
double sensors_read(Sensors sensors, Sensor sensor);

// Returns the link as it is now. If the provider cannot read the link, it comes from sysfs.
PcieLink sensors_current_link(Sensors sensors, const DeviceInfo *device);
