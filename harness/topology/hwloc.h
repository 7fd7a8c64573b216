// Loads hwloc's topology of a machine, and converts hwloc's bitmaps to and from text.
#pragma once

#include "base/error.h"

#include <hwloc.h>

typedef struct hwloc_topology HwlocTopology;
typedef struct hwloc_bitmap_s HwlocBitmap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwlocTopology, hwloc_topology_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HwlocBitmap, hwloc_bitmap_free)

typedef enum {
    LOAD_PROCESSORS, // processors and memory only, which is quick
    LOAD_DEVICES,    // the PCI tree too
} HwlocDetail;

// Loads the machine that `xml` describes or, if `xml` is NULL, this machine, including the cores
// that the process may not use.
HwlocTopology *load_hwloc_topology(HwlocDetail detail, const char *xml, GError **error);

// Returns a list such as "0-3,8", which the caller frees.
char *bitmap_list(const HwlocBitmap *bitmap);
HwlocBitmap *bitmap_from_list(const char *list);
