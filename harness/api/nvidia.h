// Derives the ids and peak rates of NVIDIA's GPUs, in the same way under every API.
#pragma once

#include "api/device.h"

// Sets `id` to the UUID as nvidia-smi writes it. `name` must be set.
void nvidia_set_id(DeviceInfo *device, const unsigned char uuid[16]);

// Returns peak GFLOP/s from the architecture, the clock and the multiprocessors, or 0 for an
// unknown architecture.
double nvidia_peak_fp32(const DeviceInfo *device);

// Returns peak GB/s. Drivers report a memory clock that is half the data rate.
static inline double nvidia_peak_memory(double megahertz, double bus_bits) {
    return 2 * megahertz * bus_bits / 8 / 1000;
}
