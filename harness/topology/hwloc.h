// hwloc's picture of a machine.
#pragma once

#include "base/error.h"

#include <hwloc.h>

typedef struct hwloc_topology HwlocTopology;
typedef struct hwloc_bitmap_s HwlocBitmap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwlocTopology, hwloc_topology_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwlocBitmap, hwloc_bitmap_free)

typedef enum {
    LOAD_PROCESSORS, // and memory, which is quick
    LOAD_DEVICES,    // the PCI tree too
} HwlocDetail;

// This machine, also the cores that the process may not use; or the one that `xml` describes.
HwlocTopology *load_hwloc_topology(HwlocDetail detail, const char *xml, GError **error);

// As in "0-3,8". The caller frees it.
char *bitmap_list(const HwlocBitmap *bitmap);
HwlocBitmap *bitmap_from_list(const char *list);
