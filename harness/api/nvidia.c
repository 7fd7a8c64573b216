#include "api/nvidia.h"

#include "base/text.h"

#include <string.h>

void nvidia_set_id(DeviceInfo *device, const unsigned char uuid[16]) {
    g_autoptr(GString) id = g_string_new(strstr(device->name, " MIG ") ? "MIG" : "GPU");
    for (int i = 0; i < 16; i++)
        g_string_append_printf(id, "%s%02x", i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-" : "",
                               uuid[i]);
    SET_TEXT(device->id, id->str);
}

// FP32 multiply-adds a clock in one multiprocessor, by architecture.
static int fp32_lanes(int architecture) {
    static const struct {
        int from, lanes;
    } generations[] = {{100, 8},  {200, 32},  {210, 48}, {300, 192}, {500, 128},
                       {600, 64}, {610, 128}, {700, 64}, {860, 128}, {1300, 0}};
    int lanes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(generations); i++)
        if (architecture >= generations[i].from)
            lanes = generations[i].lanes;
    return lanes;
}

double nvidia_peak_fp32(const DeviceInfo *device) {
    return 2.0 * fp32_lanes(device->nvidia_architecture) * device->compute_units *
           device->clock_mhz / 1000;
}
