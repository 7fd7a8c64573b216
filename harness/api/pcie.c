#include "api/pcie.h"

#include "base/files.h"

#include <glib.h>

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

static char *device_folder(const char *pci_address) {
    return g_build_filename("/sys/bus/pci/devices", pci_address, NULL);
}

static double read_number(const char *folder, const char *name, double unknown) {
    g_autofree char *text = read_system_file(folder, name);
    return g_ascii_isdigit(text[0]) ? g_ascii_strtod(text, NULL) : unknown;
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
    g_autofree char *folder = device_folder(pci_address);
    return pcie_read_link_in(folder, which);
}

int pcie_read_numa_node(const char *pci_address) {
    g_autofree char *folder = device_folder(pci_address);
    return (int)read_number(folder, "numa_node", -1);
}
