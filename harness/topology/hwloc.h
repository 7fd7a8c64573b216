// hwloc's picture of a machine.
#pragma once

#include "base/error.h"

#include <hwloc.h>

typedef struct hwloc_topology Machine;
typedef struct hwloc_bitmap_s Bitmap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, hwloc_topology_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bitmap, hwloc_bitmap_free)

typedef enum {
    MACHINE_PROCESSORS, // and memory, which is quick
    MACHINE_DEVICES,    // the PCI tree too
} MachineDetail;

// This machine, also the cores that the process may not use; or the one that `xml` describes.
Machine *machine_load(MachineDetail detail, const char *xml, GError **error);

// As in "0-3,8". The caller frees it.
char *bitmap_list(const Bitmap *bitmap);
Bitmap *bitmap_from_list(const char *list);
