// Preloaded, this library makes PoCL's devices pass for GPUs of AMD or Intel.
//
//   GPUVET_FAKE_MODEL   their name; one that starts with "Intel" makes them Intel's
//   GPUVET_FAKE_BUSES   the PCI bus of each, in two hexadecimal digits, with commas between them
//   GPUVET_FAKE_SHARED_MEMORY  they share the host's memory
//   GPUVET_FAKE_OTHER_PLATFORM the bus of a device that claims another platform, and cannot be
//   opened
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { AMD_TOPOLOGY = 0x4037, PCI_BUS_INFO = 0x410f };

static cl_int real_query(cl_device_id device, cl_device_info what, size_t room, void *value,
                         size_t *size) {
    __typeof__(clGetDeviceInfo) *real = NULL;
    const void *symbol = dlsym(RTLD_NEXT, "clGetDeviceInfo");
    memcpy(&real, &symbol, sizeof symbol);
    return real(device, what, room, value, size);
}

static cl_uchar bus_of(cl_device_id device) {
    cl_platform_id platform = NULL;
    cl_device_id devices[8];
    cl_uint count = 0;
    size_t position = 0;
    real_query(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 8, devices, &count);
    while (position + 1 < count && devices[position] != device)
        position++;
    const char *buses = getenv("GPUVET_FAKE_BUSES");
    return buses ? (cl_uchar)strtoul(buses + 3 * position, NULL, 16) : 0;
}

static cl_int answer(const void *data, size_t length, size_t room, void *value, size_t *size) {
    if (value && room < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

#define ANSWER(type, ...)                                                                          \
    answer((const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}), room, value, size)

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are Khronos's
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *value,
                       size_t *size) {
    const char *model = getenv("GPUVET_FAKE_MODEL");
    if (!model)
        return real_query(device, what, room, value, size);
    const bool is_intel = strncmp(model, "Intel", strlen("Intel")) == 0;
    const char *extensions = is_intel ? "cl_khr_fp64 cl_khr_pci_bus_info cl_intel_subgroups"
                                      : "cl_khr_fp64 cl_amd_device_attribute_query";
    const char *vendor = is_intel ? "Intel(R) Corporation" : "Advanced Micro Devices, Inc.";
    const char *other = getenv("GPUVET_FAKE_OTHER_PLATFORM");
    switch (what) {
    case CL_DEVICE_NAME:
        return answer(model, strlen(model) + 1, room, value, size);
    case CL_DEVICE_VENDOR:
        return answer(vendor, strlen(vendor) + 1, room, value, size);
    case CL_DEVICE_EXTENSIONS:
        return answer(extensions, strlen(extensions) + 1, room, value, size);
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, is_intel ? 0x8086 : 0x1002);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return ANSWER(cl_bool, getenv("GPUVET_FAKE_SHARED_MEMORY") != NULL);
    case CL_DEVICE_GLOBAL_MEM_SIZE: // which leaves the model to its name
        return ANSWER(cl_ulong, 0);
    case CL_DEVICE_PLATFORM:
        return other && strtoul(other, NULL, 16) == bus_of(device)
                   ? ANSWER(cl_platform_id, NULL)
                   : real_query(device, what, room, value, size);
    case PCI_BUS_INFO:
        return ANSWER(cl_uint, 0, bus_of(device), 0, 0);
    case AMD_TOPOLOGY:
        return ANSWER(cl_uchar, [0] = 1, [21] = bus_of(device), [23] = 0);
    default:
        return real_query(device, what, room, value, size);
    }
}
