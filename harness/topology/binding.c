#include "topology/binding.h"

#include <errno.h>

HwlocBitmap *binding_cpus(HwlocTopology *hwloc) {
    HwlocBitmap *cpus = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(hwloc, cpus, HWLOC_CPUBIND_THREAD) != 0)
        hwloc_bitmap_copy(cpus, hwloc_topology_get_allowed_cpuset(hwloc));
    return cpus;
}

bool binding_apply(HwlocTopology *hwloc, const Placement *placement, GError **error) {
    if (!placement->cpus[0])
        return true;
    g_autoptr(HwlocBitmap) cpus = bitmap_from_list(placement->cpus);
    g_autoptr(HwlocBitmap) nodes = bitmap_from_list(placement->memory_nodes);
    if (!hwloc_topology_is_thissystem(hwloc))
        return FAIL(error, ERROR_SETUP,
                    "hwloc describes another machine, and so cannot bind: unset HWLOC_XMLFILE, or "
                    "set HWLOC_THISSYSTEM=1");
    if (hwloc_set_cpubind(hwloc, cpus, HWLOC_CPUBIND_PROCESS) != 0)
        return FAIL(error, ERROR_SETUP, "cannot bind the worker to the processors %s: %s",
                    placement->cpus, g_strerror(errno));
    // Containers often forbid this call. Memory then still comes from the node that first touches
    // it.
    if (!hwloc_bitmap_iszero(nodes))
        hwloc_set_membind(hwloc, nodes, HWLOC_MEMBIND_BIND,
                          HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET);
    return true;
}

void binding_locate(HwlocTopology *hwloc, const void *start, size_t size, HwlocBitmap *nodes) {
    enum { SAMPLED_PAGES = 16 };
    if (hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_NUMANODE) == 1) {
        hwloc_bitmap_or(nodes, nodes, hwloc_topology_get_topology_nodeset(hwloc));
        return;
    }
    g_autoptr(HwlocBitmap) found = hwloc_bitmap_alloc();
    for (size_t i = 0; i < SAMPLED_PAGES; i++)
        if (hwloc_get_area_memlocation(hwloc, (const char *)start + size / SAMPLED_PAGES * i, 1,
                                       found, HWLOC_MEMBIND_BYNODESET) == 0)
            hwloc_bitmap_or(nodes, nodes, found);
}
