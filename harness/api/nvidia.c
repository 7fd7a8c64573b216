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

// FP32 multiply-adds a clock in one multiprocessor, by compute capability.
static int fp32_lanes(int major, int minor) {
    static const struct {
        int from, lanes;
    } generations[] = {{10, 8},  {20, 32},  {21, 48}, {30, 192}, {50, 128},
                       {60, 64}, {61, 128}, {70, 64}, {86, 128}, {130, 0}};
    int lanes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(generations); i++)
        if (10 * major + minor >= generations[i].from)
            lanes = generations[i].lanes;
    return lanes;
}

double nvidia_peak_fp32(const DeviceInfo *device, int major, int minor) {
    return 2.0 * fp32_lanes(major, minor) * device->compute_units * device->clock_mhz / 1000;
}
