#include "backends/opencl/vendors.h"

#include "api/pcie.h"
#include "base/text.h"

#include <stdlib.h>

// Under a mask that is not in rising order, the order of the devices is not known.
void intel_identify(DeviceInfo *device, guint position) {
    const char *mask = getenv("ZE_AFFINITY_MASK");
    if (!mask || !mask[0]) {
        FORMAT_TEXT(device->selector, "%u", position);
        return;
    }
    g_auto(GStrv) entries = g_strsplit(mask, ",", -1);
    for (char **entry = entries + 1; *entry; entry++)
        if (g_ascii_strtod(entry[0], NULL) <= g_ascii_strtod(entry[-1], NULL))
            return;
    if (position < g_strv_length(entries))
        SET_TEXT(device->selector, g_strstrip(entries[position]));
}

void intel_drop_repeated_selectors(GArray *devices) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_repeated = false;
    for (guint i = 0; i < devices->len; i++) {
        DeviceInfo *device = &g_array_index(devices, DeviceInfo, i);
        if (device->pci_vendor == VENDOR_INTEL && device->selector[0])
            is_repeated |= !g_hash_table_add(seen, device->selector);
    }
    for (guint i = 0; is_repeated && i < devices->len; i++)
        if (g_array_index(devices, DeviceInfo, i).pci_vendor == VENDOR_INTEL)
            SET_TEXT(g_array_index(devices, DeviceInfo, i).selector, "");
}
