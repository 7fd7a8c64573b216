// Facts about NVIDIA's cards that hold under every API.
#pragma once

#include "api/device.h"

// Sets `id` to the UUID as nvidia-smi writes it. `name` must be set.
void nvidia_set_id(DeviceInfo *device, const unsigned char uuid[16]);

// GFLOP/s from the device's clock and multiprocessors, or 0 for a generation that is not known.
double nvidia_peak_fp32(const DeviceInfo *device, int major, int minor);

// GB/s. The drivers give half the rate at which the pins switch.
static inline double nvidia_peak_memory(double megahertz, double bus_bits) {
    return 2 * megahertz * bus_bits / 8 / 1000;
}
