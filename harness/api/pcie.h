// Computes the speed of PCI Express links, and reads their state from sysfs.
#pragma once

#include "base/units.h"

#include <stdbool.h>

typedef enum { VENDOR_AMD = 0x1002, VENDOR_NVIDIA = 0x10de, VENDOR_INTEL = 0x8086 } PciVendor;

// Both are 0 where the link is not known.
typedef struct {
    int generation, width;
} PcieLink;

// Returns GB/s in each direction, after encoding overhead, or 0 for an unknown link.
double pcie_gbs(PcieLink link);

// Writes an address as sysfs does. Addresses from different sources are compared as text.
ShortString pcie_address(unsigned domain, unsigned bus, unsigned device, unsigned function);

// `which` is "max" or "current".
PcieLink pcie_read_link(const char *pci_address, const char *which);
PcieLink pcie_read_link_in(const char *folder, const char *which); // the device's folder in sysfs

// The link between a GPU's card and its slot. Its "max" is what both ends can do.
PcieLink pcie_read_slot_link(const char *pci_address, const char *which);

// AMD's and Intel's cards hold two bridges above the GPU, whose own link says nothing of the slot.
// `gpu_class` is the PCI class and subclass.
bool pcie_is_own_bridge(unsigned gpu_vendor, unsigned gpu_class, unsigned bridge_vendor);

// The lower generation and the lower width. A link that is not known does not count.
PcieLink pcie_slower_link(PcieLink a, PcieLink b);

// The device's folder in sysfs, which the caller frees.
char *pcie_device_folder(const char *pci_address);

// The device's NUMA node, or -1.
int pcie_read_numa_node(const char *pci_address);
