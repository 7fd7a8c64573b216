// NVIDIA's management library. It is opened at run time, and only read.
#pragma once

#include "api/device.h"
#include "api/pcie.h"

typedef struct Nvml Nvml;

Nvml *nvml_open(void); // NULL without the library or a driver
void nvml_close(Nvml *nvml);

// Cards are found by their UUID. What NVML does not know of one stays as it is.
void nvml_describe(const Nvml *nvml, DeviceInfo *device);
PcieLink nvml_current_link(const Nvml *nvml, const char *uuid);
