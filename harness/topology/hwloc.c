#include "topology/hwloc.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

HwlocTopology *load_hwloc_topology(HwlocDetail detail, const char *xml, GError **error) {
    // These would start the GPUs' drivers, or move the process over every core.
    static const char *const unwanted[] = {"opencl",    "cuda", "nvml", "rsmi",
                                           "levelzero", "gl",   "x86"};
    g_autoptr(HwlocTopology) hwloc = NULL;
    if (hwloc_topology_init(&hwloc) == 0) {
        for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
            hwloc_topology_set_components(hwloc, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST,
                                          unwanted[i]);
        hwloc_topology_set_flags(hwloc, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
        hwloc_topology_set_cache_types_filter(hwloc, HWLOC_TYPE_FILTER_KEEP_NONE);
        if (detail == LOAD_DEVICES)
            hwloc_topology_set_io_types_filter(hwloc, HWLOC_TYPE_FILTER_KEEP_IMPORTANT);
        // hwloc itself ignores this variable once HWLOC_COMPONENTS is set, as it is for MPI.
        const char *file = xml ? NULL : getenv("HWLOC_XMLFILE");
        if ((!file || hwloc_topology_set_xml(hwloc, file) == 0) &&
            (!xml || hwloc_topology_set_xmlbuffer(hwloc, xml, (int)strlen(xml) + 1) == 0) &&
            hwloc_topology_load(hwloc) == 0)
            return g_steal_pointer(&hwloc);
    }
    FAIL(error, ERROR_SETUP, "hwloc cannot describe the machine: %s", g_strerror(errno));
    return NULL;
}

char *bitmap_list(const HwlocBitmap *bitmap) {
    char *list = NULL;
    hwloc_bitmap_list_asprintf(&list, bitmap);
    return list;
}

HwlocBitmap *bitmap_from_list(const char *list) {
    HwlocBitmap *bitmap = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(bitmap, list);
    return bitmap;
}
