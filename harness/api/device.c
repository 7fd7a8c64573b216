#include "api/device.h"

#include "api/pcie.h"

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
    FIELD(DeviceInfo, service_record),
    FIELD(DeviceInfo, selector),
    FIELD(DeviceInfo, pci_vendor),
    FIELD(DeviceInfo, nvidia_architecture),
    FIELD(DeviceInfo, is_nvidia),
    FIELD(DeviceInfo, has_fp64),
    FIELD(DeviceInfo, bypasses_link),
    FIELD(DeviceInfo, is_partition),
    FIELD(DeviceInfo, is_exclusive),
    FIELD(DeviceInfo, numa_node),
    FIELD(DeviceInfo, compute_units),
    FIELD(DeviceInfo, processes),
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

const DeviceInfo nominal_device = {
    .kind = "gpu", .compute_units = 100, .memory_bytes = UINT64_C(1) << 34};

bool device_is_gpu(const DeviceInfo *device) {
    return strcmp(device->kind, "gpu") == 0;
}

bool device_is_cpu(const DeviceInfo *device) {
    return strcmp(device->kind, "cpu") == 0;
}

double device_peak_link(const DeviceInfo *device) {
    return pcie_gbs((PcieLink){device->link_generation, device->link_width});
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
