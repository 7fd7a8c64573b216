#include "worker/describe.h"

#include "base/files.h"
#include "base/identity.h"
#include "base/text.h"
#include "worker/nvml.h"

bool identify_devices(const Backend *backend, Inventory *inventory, GError **error) {
    if (!backend->discover(inventory, error))
        return false;
    if (backend->fft_libraries[0])
        SET_TEXT(inventory->fft_library, backend->fft_libraries[0]->name);
    g_autofree char *host = host_id();
    for (guint i = 0; i < inventory->devices->len; i++) {
        DeviceInfo *device = &g_array_index(inventory->devices, DeviceInfo, i);
        for (int number = 0; !device->id[0]; number++) {
            char id[sizeof device->id];
            // Some drivers leave out the PCI domain, so that two cards seem to be in one place.
            if (device->pci_address[0])
                FORMAT_TEXT(id, "%.90s/%s%s%.0d", host, device->pci_address, number ? "#" : "",
                            number);
            else
                FORMAT_TEXT(id, "%.90s/%s%d", host, device->kind, number);
            if (device_position(inventory->devices, id) < 0)
                SET_TEXT(device->id, id);
        }
    }
    return true;
}

static double read_pci_number(const DeviceInfo *device, const char *name, double unknown) {
    g_autofree char *folder = g_build_filename("/sys/bus/pci/devices", device->pci_address, NULL);
    g_autofree char *text = read_system_file(folder, name);
    return g_ascii_isdigit(text[0]) ? g_ascii_strtod(text, NULL) : unknown;
}

static void describe_from_sysfs(DeviceInfo *device) {
    static const double gigatransfers[] = {2.5, 5, 8, 16, 32, 64};
    device->numa_node = (int)read_pci_number(device, "numa_node", -1);
    const double speed = read_pci_number(device, "max_link_speed", 0);
    for (int i = 0; i < (int)G_N_ELEMENTS(gigatransfers); i++) {
        if (speed == gigatransfers[i]) {
            device->link_generation = i + 1;
            device->link_width = (int)read_pci_number(device, "max_link_width", 0);
        }
    }
}

void describe_devices(Inventory *inventory) {
    for (guint i = 0; i < inventory->devices->len; i++) {
        DeviceInfo *device = &g_array_index(inventory->devices, DeviceInfo, i);
        device->numa_node = -1;
        if (device->pci_address[0])
            describe_from_sysfs(device);
    }
    nvml_describe(inventory->devices);
}
