// Reads a GPU's sensors through NVML, NVIDIA's management library. The library is loaded at run
// time, and no setting is ever changed.
#pragma once

#include "api/device.h"
#include "api/pcie.h"

// A handle for one GPU, found by its UUID. For a MIG instance, it is the GPU that holds the
// instance.
typedef struct Nvml Nvml;

Nvml *nvml_open(const char *uuid); // NULL without the library, a driver or that card
void nvml_close(Nvml *nvml);

// Counts whole cards, also those that CUDA_VISIBLE_DEVICES hides. Returns 0 without NVML.
int nvml_count_gpus(void);

// Adds what NVML knows to `device`, and leaves the other members unchanged.
void nvml_describe(Nvml *nvml, DeviceInfo *device);

PcieLink nvml_current_link(Nvml *nvml);

typedef enum {
    SENSOR_SM_CLOCK,
    SENSOR_MEMORY_CLOCK,
    SENSOR_TEMPERATURE,
    SENSOR_POWER,     // in watts, over about the last second
    SENSOR_ENERGY,    // in joules; it moves about ten times a second, and takes 4 ms to read
    SENSOR_THROTTLES, // a bit mask of throttle reasons
    SENSOR_ECC_CORRECTED,
    SENSOR_ECC_UNCORRECTED,
    SENSOR_PCIE_REPLAYS,
} Sensor;

// Returns NaN if the GPU has no such sensor, or does not answer.
double nvml_read(Nvml *nvml, Sensor sensor);

typedef enum {
    NVLINK_CRC_ERRORS,
    NVLINK_REPLAYS,
    NVLINK_RECOVERIES,
    NVLINK_COUNTERS
} NvlinkCounter;

// A set of a GPU's NVLinks, with a bit for each.
typedef uint64_t Nvlinks;

// Returns the links that are up. The set is empty if the GPU has none, or does not tell.
Nvlinks nvml_active_nvlinks(Nvml *nvml);

// Returns how many of `links` the GPU now reports as down.
int nvml_count_nvlinks_down(Nvml *nvml, Nvlinks links);

// Returns the counter's sum over `links`, or NaN unless each of them gives the counter. With no
// links, NVML is not called.
double nvml_read_nvlinks(Nvml *nvml, Nvlinks links, NvlinkCounter counter);

// Returns whether any call has reported that the GPU has fallen off the bus.
bool nvml_is_lost(const Nvml *nvml);

// Starts listening for Xid errors. Returns false if NVML cannot report them.
bool nvml_watch_xids(Nvml *nvml);

// Returns the next Xid error since nvml_watch_xids(), or 0 if there is none.
unsigned nvml_next_xid(Nvml *nvml);
