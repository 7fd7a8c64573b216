#include "api/nvidia.h"
#include "api/pcie.h"
#include "backends/cuda/kernel_table.h"
#include "backends/cuda/session.h"
#include "backends/vkfft/vkfft.h"
#include "base/text.h"

#include <cufft.h>

// 0 if the driver does not say.
static int attribute(enum cudaDeviceAttr which, int device) {
    int value = 0;
    return cudaDeviceGetAttribute(&value, which, device) == cudaSuccess ? value : 0;
}

static bool describe(int index, DeviceInfo *device, GError **error) {
    struct cudaDeviceProp properties;
    if (!CUDA(error, cudaGetDeviceProperties, &properties, index))
        return false;
    SET_TEXT(device->name, properties.name);
    SET_TEXT(device->kind, "gpu");
    SET_TEXT(device->vendor, "NVIDIA Corporation");
    const ShortString address =
        pcie_address((unsigned)properties.pciDomainID, (unsigned)properties.pciBusID,
                     (unsigned)properties.pciDeviceID, 0);
    SET_TEXT(device->pci_address, address.text);
    nvidia_set_id(device, (const unsigned char *)properties.uuid.bytes);
    device->is_nvidia = true;
    device->nvidia_architecture = 100 * properties.major + 10 * properties.minor;
    device->has_fp64 = true;
    device->bypasses_link =
        properties.integrated || properties.pageableMemoryAccessUsesHostPageTables;
    device->compute_units = properties.multiProcessorCount;
    device->memory_bytes = properties.totalGlobalMem;
    device->cache_bytes = (uint64_t)properties.l2CacheSize;

    device->clock_mhz = attribute(cudaDevAttrClockRate, index) / 1e3;
    device->peak_fp32 = nvidia_peak_fp32(device);
    const int ratio = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, index);
    device->peak_fp64 = ratio ? device->peak_fp32 / ratio : 0;
    device->peak_memory = nvidia_peak_memory(attribute(cudaDevAttrMemoryClockRate, index) / 1e3,
                                             properties.memoryBusWidth);

    if (device->nvidia_architecture < cuda_architectures[0])
        FORMAT_TEXT(device->unusable,
                    "the card is sm_%d%d, and this gpuvet's CUDA kernels need sm_%d or later",
                    properties.major, properties.minor, cuda_architectures[0] / 10);
    return true;
}

bool cuda_discover(Inventory *inventory, GError **error) {
    int count = 0, driver = 0, cufft = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver ||
        status == cudaErrorStubLibrary)
        return FAIL(error, ERROR_UNSUPPORTED, "%s", cudaGetErrorString(status));
    if (!cuda_succeeded(status, "cudaGetDeviceCount", error) ||
        !CUDA(error, cudaDriverGetVersion, &driver))
        return false;
    cufftGetVersion(&cufft);
    FORMAT_TEXT(inventory->versions, "CUDA runtime %d.%d, CUDA driver API %d.%d, cuFFT %d, %s",
                CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000,
                driver % 1000 / 10, cufft, vkfft_version().text);
    for (int index = 0; index < count; index++) {
        DeviceInfo device = {0};
        if (!describe(index, &device, error))
            return false;
        g_array_append_val(inventory->devices, device);
    }
    return true;
}
