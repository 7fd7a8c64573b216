// Adds what AMD's and Intel's OpenCL drivers leave out of a GPU's description.
#pragma once

#include "api/device.h"

// `position` counts the GPUs of the device's platform that come before it.

// Adds the PCI domain, the card's id and the selector. `device` has the address that OpenCL gave.
void amd_identify(DeviceInfo *device, guint position);

// Adds the selector.
void intel_identify(DeviceInfo *device, guint position);

// Intel's driver makes a platform of each product family, while its mask counts across them all. So
// where two platforms gave out the same selector, no selector can be trusted.
void intel_drop_repeated_selectors(GArray *devices);
