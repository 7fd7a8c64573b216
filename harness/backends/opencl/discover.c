#include "api/nvidia.h"
#include "api/pcie.h"
#include "backends/opencl/session.h"
#include "backends/opencl/vendors.h"
#include "backends/vkfft/vkfft.h"
#include "base/text.h"
#include "geometry.h"

enum { MAX_PLATFORMS = 32 };

// Extensions' queries, which older headers lack. A device without the extension refuses them.
enum {
    QUERY_UUID = 0x106a,         // cl_khr_device_uuid
    QUERY_PCI_BUS_INFO = 0x410f, // cl_khr_pci_bus_info
    QUERY_NVIDIA_MAJOR = 0x4000, // cl_nv_device_attribute_query
    QUERY_NVIDIA_MINOR = 0x4001,
    QUERY_NVIDIA_PCI_BUS = 0x4008,
    QUERY_NVIDIA_PCI_SLOT = 0x4009,
    QUERY_NVIDIA_PCI_DOMAIN = 0x400a,
    QUERY_AMD_TOPOLOGY = 0x4037, // cl_amd_device_attribute_query
    QUERY_AMD_BOARD_NAME = 0x4038,
};

#define QUERY(device, what, variable)                                                              \
    (clGetDeviceInfo(device, what, sizeof(variable), &(variable), NULL) == CL_SUCCESS)

static cl_uint query_uint(cl_device_id device, cl_device_info what) {
    cl_uint value = 0;
    return QUERY(device, what, value) ? value : 0;
}

static cl_ulong query_ulong(cl_device_id device, cl_device_info what) {
    cl_ulong value = 0;
    return QUERY(device, what, value) ? value : 0;
}

static char *query_text(cl_device_id device, cl_device_info what) {
    size_t size = 0;
    clGetDeviceInfo(device, what, 0, NULL, &size);
    char *text = g_malloc0(size + 1);
    clGetDeviceInfo(device, what, size, text, NULL);
    return g_strstrip(text);
}

bool opencl_has_extension(cl_device_id device, const char *name) {
    g_autofree char *text = query_text(device, CL_DEVICE_EXTENSIONS);
    g_auto(GStrv) extensions = g_strsplit(text, " ", -1);
    return g_strv_contains((const char *const *)extensions, name);
}

GArray *opencl_devices(GError **error) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    g_autoptr(GArray) devices = g_array_new(false, true, sizeof(cl_device_id));
    for (cl_uint i = 0; i < MIN(platform_count, MAX_PLATFORMS); i++) {
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS)
            continue;
        g_autofree cl_device_id *found = g_new0(cl_device_id, count);
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, count, found, NULL) == CL_SUCCESS)
            g_array_append_vals(devices, found, count);
    }
    if (devices->len > 0)
        return g_steal_pointer(&devices);
    FAIL(error, ERROR_UNSUPPORTED, "%s",
         platform_count ? "no OpenCL platform has a device"
                        : "no OpenCL platform is installed (see /etc/OpenCL/vendors)");
    return NULL;
}

static void find_pci_address(cl_device_id handle, DeviceInfo *device) {
    struct {
        cl_uint domain, bus, device, function;
    } pci = {0};
    struct {
        cl_uint type; // 1 for PCIe
        cl_uchar unused[17], bus, device, function;
    } amd = {0};
    if (opencl_has_extension(handle, "cl_khr_pci_bus_info")) {
        if (!QUERY(handle, QUERY_PCI_BUS_INFO, pci))
            return;
    } else if (device->is_nvidia && QUERY(handle, QUERY_NVIDIA_PCI_BUS, pci.bus)) {
        pci.domain = query_uint(handle, QUERY_NVIDIA_PCI_DOMAIN);
        pci.device = query_uint(handle, QUERY_NVIDIA_PCI_SLOT);
    } else if (QUERY(handle, QUERY_AMD_TOPOLOGY, amd) && amd.type == 1) {
        pci.bus = amd.bus;
        pci.device = amd.device;
        pci.function = amd.function;
    } else {
        return;
    }
    SET_TEXT(device->pci_address, pcie_address(pci.domain, pci.bus, pci.device, pci.function).text);
}

static void describe(cl_device_id handle, guint position, DeviceInfo *device) {
    g_autofree char *name = query_text(handle, CL_DEVICE_NAME);
    g_autofree char *board = query_text(handle, QUERY_AMD_BOARD_NAME); // the name is "gfx90a"
    g_autofree char *vendor = query_text(handle, CL_DEVICE_VENDOR);
    g_autofree char *driver = query_text(handle, CL_DRIVER_VERSION);
    const cl_device_type type = query_ulong(handle, CL_DEVICE_TYPE);
    SET_TEXT(device->name, board[0] ? board : name);
    SET_TEXT(device->vendor, vendor);
    SET_TEXT(device->driver, driver);
    SET_TEXT(device->kind, type & CL_DEVICE_TYPE_GPU   ? "gpu"
                           : type & CL_DEVICE_TYPE_CPU ? "cpu"
                                                       : "accelerator");
    device->pci_vendor = device_is_cpu(device) ? 0 : (int)query_uint(handle, CL_DEVICE_VENDOR_ID);
    device->is_nvidia = device->pci_vendor == VENDOR_NVIDIA;
    device->nvidia_architecture = (int)opencl_nvidia_architecture(handle);
    device->has_fp64 = opencl_has_extension(handle, "cl_khr_fp64");
    device->bypasses_link = query_uint(handle, CL_DEVICE_HOST_UNIFIED_MEMORY);
    device->compute_units = (int)query_uint(handle, CL_DEVICE_MAX_COMPUTE_UNITS);
    device->clock_mhz = query_uint(handle, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    device->memory_bytes = query_ulong(handle, CL_DEVICE_GLOBAL_MEM_SIZE);
    // A GPU's driver gives the size of a first-level cache here, which would pass for the last.
    if (device_is_cpu(device))
        device->cache_bytes = query_ulong(handle, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    else
        find_pci_address(handle, device);

    // Other platforms than the vendor's own, such as Mesa's, do not read the vendor's variables.
    if (device->pci_vendor == VENDOR_AMD &&
        opencl_has_extension(handle, "cl_amd_device_attribute_query"))
        amd_identify(device, position);
    if (device->pci_vendor == VENDOR_INTEL && opencl_has_extension(handle, "cl_intel_subgroups") &&
        device_is_gpu(device))
        intel_identify(device, position);

    // Of OpenCL's UUIDs, only NVIDIA's identify a GPU. Other vendors derive theirs from the PCI
    // address, so the same UUIDs recur on every host.
    unsigned char uuid[16];
    if (device->is_nvidia && QUERY(handle, QUERY_UUID, uuid))
        nvidia_set_id(device, uuid);
    if (device->is_nvidia)
        device->peak_fp32 = nvidia_peak_fp32(device);

    size_t group_size = 0;
    if (QUERY(handle, CL_DEVICE_MAX_WORK_GROUP_SIZE, group_size) && group_size < GROUP_SIZE)
        FORMAT_TEXT(device->unusable, "its work-groups hold %zu items, and gpuvet needs %d",
                    group_size, GROUP_SIZE);
}

unsigned opencl_nvidia_architecture(cl_device_id device) {
    return query_uint(device, CL_DEVICE_VENDOR_ID) == VENDOR_NVIDIA
               ? 100 * query_uint(device, QUERY_NVIDIA_MAJOR) +
                     10 * query_uint(device, QUERY_NVIDIA_MINOR)
               : 0;
}

bool opencl_discover(Inventory *inventory, GError **error) {
    g_autoptr(GArray) handles = opencl_devices(error);
    if (!handles)
        return false;
    g_autoptr(GString) versions = g_string_new(vkfft_version().text);
    cl_platform_id previous = NULL;
    for (guint i = 0, position = 0; i < handles->len; i++) {
        cl_device_id handle = g_array_index(handles, cl_device_id, i);
        cl_platform_id platform = NULL;
        char version[256] = "";
        clGetDeviceInfo(handle, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
        clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);
        if (platform != previous)
            g_string_append_printf(versions, ", %s", version);
        position = platform == previous ? position + 1 : 0;
        previous = platform;

        DeviceInfo device = {0};
        describe(handle, position, &device);
        g_array_append_val(inventory->devices, device);
    }
    SET_TEXT(inventory->versions, versions->str);
    intel_drop_repeated_selectors(inventory->devices);
    return true;
}
