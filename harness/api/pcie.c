#include "api/pcie.h"

#include "base/files.h"
#include "base/text.h"

#include <glib.h>
#include <math.h>

static const struct {
    double gigatransfers, data_share;
} generations[] = {{2.5, 8.0 / 10},   {5, 8.0 / 10},     {8, 128.0 / 130},
                   {16, 128.0 / 130}, {32, 128.0 / 130}, {64, 242.0 / 256}};

double pcie_gbs(PcieLink link) {
    if (link.generation < 1 || link.generation > (int)G_N_ELEMENTS(generations))
        return 0;
    return generations[link.generation - 1].gigatransfers *
           generations[link.generation - 1].data_share / 8 * link.width;
}

ShortString pcie_address(unsigned domain, unsigned bus, unsigned device, unsigned function) {
    ShortString address;
    FORMAT_TEXT(address.text, "%04x:%02x:%02x.%x", domain, bus, device, function);
    return address;
}

char *pcie_device_folder(const char *pci_address) {
    return g_build_filename(sysfs_root(), "bus/pci/devices", pci_address, NULL);
}

static double read_number(const char *folder, const char *name, double unknown) {
    const double number = read_system_number(folder, name);
    return isnan(number) ? unknown : number;
}

PcieLink pcie_read_link_in(const char *folder, const char *which) {
    g_autofree char *speed_file = g_strconcat(which, "_link_speed", NULL);
    g_autofree char *width_file = g_strconcat(which, "_link_width", NULL);
    const double speed = read_number(folder, speed_file, 0);
    for (int i = 0; i < (int)G_N_ELEMENTS(generations); i++)
        if (speed == generations[i].gigatransfers)
            return (PcieLink){i + 1, (int)read_number(folder, width_file, 0)};
    return (PcieLink){0};
}

PcieLink pcie_read_link(const char *pci_address, const char *which) {
    g_autofree char *folder = pcie_device_folder(pci_address);
    return pcie_read_link_in(folder, which);
}

PcieLink pcie_slower_link(PcieLink a, PcieLink b) {
    if (!a.width || !b.width)
        return a.width ? a : b;
    return (PcieLink){MIN(a.generation, b.generation), MIN(a.width, b.width)};
}

// The bridges of AMD's accelerators may bear the id of its processors, as its chipsets do.
bool pcie_is_own_bridge(unsigned gpu_vendor, unsigned gpu_class, unsigned bridge_vendor) {
    enum { AMD_PROCESSORS = 0x1022, CLASS_VGA = 0x0300 };
    if (gpu_vendor == VENDOR_AMD && bridge_vendor == AMD_PROCESSORS)
        return gpu_class != CLASS_VGA;
    return bridge_vendor == gpu_vendor && (gpu_vendor == VENDOR_AMD || gpu_vendor == VENDOR_INTEL);
}

// In sysfs, a device's folder lies in the folder of the bridge above it.
static char *slot_folder(const char *pci_address) {
    g_autofree char *link = pcie_device_folder(pci_address), *gpu = real_path(link);
    g_autofree char *lower = g_path_get_dirname(gpu), *upper = g_path_get_dirname(lower);
    const unsigned vendor = (unsigned)read_number(gpu, "vendor", 0);
    const unsigned class = (unsigned)read_number(gpu, "class", 0) >> 8;
    return g_strdup(
        pcie_is_own_bridge(vendor, class, (unsigned)read_number(lower, "vendor", 0)) &&
                pcie_is_own_bridge(vendor, class, (unsigned)read_number(upper, "vendor", 0))
            ? upper
            : gpu);
}

PcieLink pcie_read_slot_link(const char *pci_address, const char *which) {
    g_autofree char *card = slot_folder(pci_address), *port = g_path_get_dirname(card);
    const PcieLink link = pcie_read_link_in(card, which);
    return link.width && g_str_equal(which, "max")
               ? pcie_slower_link(link, pcie_read_link_in(port, which))
               : link;
}

int pcie_read_numa_node(const char *pci_address) {
    g_autofree char *folder = pcie_device_folder(pci_address);
    return (int)read_number(folder, "numa_node", -1);
}
