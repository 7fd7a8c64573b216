// PCI Express links, and what the kernel says of them.
#pragma once

// Both are 0 where the link is not known.
typedef struct {
    int generation, width;
} PcieLink;

// GB/s each way, after the line code, or 0.
double pcie_gbs(PcieLink link);

// `which` is "max" or "current".
PcieLink pcie_read_link(const char *pci_address, const char *which);

// The device's NUMA node, or -1.
int pcie_read_numa_node(const char *pci_address);
