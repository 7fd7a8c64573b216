// Describes a device, as far as that is possible without running anything on it.
#pragma once

#include "base/json.h"

typedef enum {
    BACKEND_CUDA,
    BACKEND_OPENCL,
    BACKEND_COUNT,
    BACKEND_AUTO = BACKEND_COUNT
} BackendId;

extern const char *const backend_names[]; // includes "auto"

// An unknown string is empty and an unknown number is 0, except `numa_node`, which is then -1.
typedef struct {
    char id[128]; // equal under every back end
    char name[128];
    char kind[16]; // gpu, cpu or accelerator
    char vendor[64];
    char driver[64];
    char pci_address[20];
    char unusable[200];        // why this back end sees the device and cannot run on it
    char service_record[1024]; // JSON: serial, firmware, modes and lifetime errors, where known
    char selector[24]; // its name in ROCR_VISIBLE_DEVICES or ZE_AFFINITY_MASK, for this process
    int pci_vendor;    // under OpenCL
    int nvidia_architecture; // as CUDA's __CUDA_ARCH__, such as 900
    bool is_nvidia;
    bool has_fp64;
    bool bypasses_link; // reaches the host's memory without PCIe
    bool is_partition;  // of one of AMD's cards
    bool is_exclusive;  // only one process at a time may open it
    int numa_node;
    int compute_units;
    int processes; // other programs that were computing on the device when it was discovered
    int link_generation, link_width; // the maximum of each
    uint64_t memory_bytes;
    uint64_t cache_bytes;
    double clock_mhz;            // rated
    double max_clock_mhz;        // the highest that it can boost to
    double peak_fp32, peak_fp64; // GFLOP/s at the rated clock
    double peak_memory;          // GB/s
} DeviceInfo;

extern const Field device_fields[];

// A placeholder for sizing a case that depends on the device, when no real device is available.
extern const DeviceInfo nominal_device;

bool device_is_gpu(const DeviceInfo *device);
bool device_is_cpu(const DeviceInfo *device);

// Returns the link's peak GB/s in each direction, after encoding overhead, or 0 if unknown.
double device_peak_link(const DeviceInfo *device);

// The devices that one back end finds.
typedef struct {
    char problem[512];    // why the back end is unavailable, or empty
    bool is_broken;       // the back end is installed, but crashed, hung or failed
    char versions[256];   // of its toolkit and libraries
    char fft_library[16]; // the one that `library: auto` means
    int installed_gpus;   // whole cards that the driver shows, hidden ones too; 0 if not known
    GArray *devices;      // of DeviceInfo
    bool has_nccl;        // the back end can use NCCL, and the library is installed
} Inventory;

void inventory_init(Inventory *inventory);
void inventory_clear(Inventory *inventory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inventory, inventory_clear)

// The position of the device with this id in an array of DeviceInfo, or -1.
int device_position(const GArray *devices, const char *id);
