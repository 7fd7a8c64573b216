// NVIDIA's management library. It is opened at run time, and only read.
#pragma once

#include "api/device.h"

// Adds what NVML knows to the NVIDIA cards in an array of DeviceInfo, joined by UUID.
// Without the library, they stay as they are.
void nvml_describe(GArray *devices);
