#include "worker/nvml.h"

#include "api/nvidia.h"
#include "base/text.h"

#include <dlfcn.h>
#include <string.h>

// Declared here, since not every toolkit ships nvml.h. Each call returns 0 on success.
typedef struct NvmlDevice *NvmlHandle;
enum { NVML_CLOCK_SM = 1, NVML_CLOCK_MEMORY = 2 };

struct Nvml {
    int (*init)(void);
    int (*shutdown)(void);
    int (*driver_version)(char *version, unsigned size);
    int (*find)(const char *uuid, NvmlHandle *handle);
    int (*max_clock)(NvmlHandle handle, int clock, unsigned *megahertz);
    int (*max_link_generation)(NvmlHandle handle, unsigned *generation);
    int (*max_link_width)(NvmlHandle handle, unsigned *width);
    int (*bus_width)(NvmlHandle handle, unsigned *bits); // older drivers lack it
    int (*link_generation)(NvmlHandle handle, unsigned *generation);
    int (*link_width)(NvmlHandle handle, unsigned *width);
};

static bool bind_symbol(void *library, const char *name, void *function) {
    const void *symbol = dlsym(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

static bool start(Nvml *nvml) {
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (!library)
        return false;
    bind_symbol(library, "nvmlDeviceGetMemoryBusWidth", &nvml->bus_width);
    return bind_symbol(library, "nvmlInit_v2", &nvml->init) &&
           bind_symbol(library, "nvmlShutdown", &nvml->shutdown) &&
           bind_symbol(library, "nvmlSystemGetDriverVersion", &nvml->driver_version) &&
           bind_symbol(library, "nvmlDeviceGetHandleByUUID", &nvml->find) &&
           bind_symbol(library, "nvmlDeviceGetMaxClockInfo", &nvml->max_clock) &&
           bind_symbol(library, "nvmlDeviceGetMaxPcieLinkGeneration", &nvml->max_link_generation) &&
           bind_symbol(library, "nvmlDeviceGetMaxPcieLinkWidth", &nvml->max_link_width) &&
           bind_symbol(library, "nvmlDeviceGetCurrPcieLinkGeneration", &nvml->link_generation) &&
           bind_symbol(library, "nvmlDeviceGetCurrPcieLinkWidth", &nvml->link_width) &&
           nvml->init() == 0;
}

Nvml *nvml_open(void) {
    g_autofree Nvml *nvml = g_new0(Nvml, 1);
    return start(nvml) ? g_steal_pointer(&nvml) : NULL;
}

void nvml_close(Nvml *nvml) {
    nvml->shutdown();
    g_free(nvml);
}

void nvml_describe(const Nvml *nvml, DeviceInfo *device) {
    char version[80];
    if (nvml->driver_version(version, sizeof version) == 0)
        SET_TEXT(device->driver, version);
    NvmlHandle handle = NULL;
    if (nvml->find(device->id, &handle) != 0)
        return;
    unsigned megahertz = 0, bits = 0, generation = 0, width = 0;
    if (nvml->max_clock(handle, NVML_CLOCK_SM, &megahertz) == 0)
        device->max_clock_mhz = megahertz;
    if (device->peak_memory == 0 && nvml->bus_width && nvml->bus_width(handle, &bits) == 0 &&
        nvml->max_clock(handle, NVML_CLOCK_MEMORY, &megahertz) == 0)
        device->peak_memory = nvidia_peak_memory(megahertz, bits);
    if (nvml->max_link_generation(handle, &generation) == 0 &&
        nvml->max_link_width(handle, &width) == 0) {
        device->link_generation = (int)generation;
        device->link_width = (int)width;
    }
}

PcieLink nvml_current_link(const Nvml *nvml, const char *uuid) {
    NvmlHandle handle = NULL;
    unsigned generation = 0, width = 0;
    return nvml->find(uuid, &handle) == 0 && nvml->link_generation(handle, &generation) == 0 &&
                   nvml->link_width(handle, &width) == 0
               ? (PcieLink){(int)generation, (int)width}
               : (PcieLink){0};
}
