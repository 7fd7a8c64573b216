#include "api/device.h"

#include <string.h>

const char *const backend_names[] = {"cuda", "opencl", "auto", NULL};

const Field device_fields[] = {
    FIELD(DeviceInfo, id),
    FIELD(DeviceInfo, name),
    FIELD(DeviceInfo, kind),
    FIELD(DeviceInfo, vendor),
    FIELD(DeviceInfo, driver),
    FIELD(DeviceInfo, pci_address),
    FIELD(DeviceInfo, unusable),
    FIELD(DeviceInfo, is_nvidia),
    FIELD(DeviceInfo, has_fp64),
    FIELD(DeviceInfo, bypasses_link),
    FIELD(DeviceInfo, numa_node),
    FIELD(DeviceInfo, compute_units),
    FIELD(DeviceInfo, link_generation),
    FIELD(DeviceInfo, link_width),
    FIELD(DeviceInfo, memory_bytes),
    FIELD(DeviceInfo, cache_bytes),
    FIELD(DeviceInfo, clock_mhz),
    FIELD(DeviceInfo, max_clock_mhz),
    FIELD(DeviceInfo, peak_fp32),
    FIELD(DeviceInfo, peak_fp64),
    FIELD(DeviceInfo, peak_memory),
    {0},
};

bool device_is_gpu(const DeviceInfo *device) {
    return strcmp(device->kind, "gpu") == 0;
}

bool device_is_cpu(const DeviceInfo *device) {
    return strcmp(device->kind, "cpu") == 0;
}

double device_peak_link(const DeviceInfo *device) {
    // Transfers a nanosecond, times the share of them that is data.
    static const double lane_gbits[] = {
        2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
        16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256,
    };
    const int generation = device->link_generation;
    if (device->bypasses_link || generation < 1 || generation > (int)G_N_ELEMENTS(lane_gbits))
        return 0;
    return lane_gbits[generation - 1] / 8 * device->link_width;
}

void inventory_init(Inventory *inventory) {
    *inventory = (Inventory){.devices = g_array_new(false, true, sizeof(DeviceInfo))};
}

void inventory_clear(Inventory *inventory) {
    g_clear_pointer(&inventory->devices, g_array_unref);
}

int device_position(const GArray *devices, const char *id) {
    for (guint i = 0; i < devices->len; i++)
        if (strcmp(g_array_index(devices, DeviceInfo, i).id, id) == 0)
            return (int)i;
    return -1;
}
