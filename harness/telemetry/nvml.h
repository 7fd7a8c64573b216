// NVIDIA's management library. It is opened at run time, and only read.
#pragma once

#include "api/device.h"
#include "api/pcie.h"

// One card, found by its UUID. For a MIG slice, it is the card that holds the slice.
typedef struct Nvml Nvml;

Nvml *nvml_open(const char *uuid); // NULL without the library, a driver or that card
void nvml_close(Nvml *nvml);

// What NVML does not know stays as it is.
void nvml_describe(Nvml *nvml, DeviceInfo *device);

PcieLink nvml_current_link(Nvml *nvml);

typedef enum {
    SENSOR_SM_CLOCK,
    SENSOR_MEMORY_CLOCK,
    SENSOR_TEMPERATURE,
    SENSOR_POWER,     // in watts, over about the last second
    SENSOR_ENERGY,    // in joules; it moves about ten times a second, and takes 4 ms to read
    SENSOR_THROTTLES, // bits
    SENSOR_ECC_CORRECTED,
    SENSOR_ECC_UNCORRECTED,
    SENSOR_PCIE_REPLAYS,
} Sensor;

// NaN if the card has no such sensor, or does not answer.
double nvml_read(Nvml *nvml, Sensor sensor);

// Has any call said that the card has fallen off the bus?
bool nvml_is_lost(const Nvml *nvml);

// Listens from now on. False if that cannot be done.
bool nvml_watch_xids(Nvml *nvml);

// The next Xid error since then, or 0.
unsigned nvml_next_xid(Nvml *nvml);
