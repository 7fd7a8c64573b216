// What one process sees through all the back ends.
#pragma once

#include "api/device.h"

enum { PATIENT_DISCOVERY_SECONDS = 60 }; // where no job says how long to wait

typedef struct {
    Inventory backends[BACKEND_COUNT];
} Survey;

// One in which every back end has this problem, or with "" none, and no devices.
Survey *survey_new(const char *problem);

// Asks a worker of each back end. One that fails, or is silent for `timeout` seconds, only makes
// its back end unavailable.
Survey *survey_take(double timeout);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

// For each back end, its versions or why it is unavailable.
json_t *survey_describe(const Survey *survey);

json_t *survey_to_message(const Survey *survey);
Survey *survey_from_message(const json_t *message);

// The device as that back end describes it, or NULL.
const DeviceInfo *survey_find(const Survey *survey, BackendId backend, const char *id);
bool survey_sees(const Survey *survey, const char *id);

// Adds the devices that an array of DeviceInfo lacks, each once whichever back ends see it, and
// keeps it in the order that gives devices their index: GPUs by PCI address, then the others.
void survey_collect(const Survey *survey, GArray *devices);

// Resolves `auto`. Even on error, `chosen` is the back end to record. A device that the back end
// can never run is ERROR_UNSUPPORTED; one that the node's software should run is ERROR_FAILED.
bool survey_choose_backend(const Survey *survey, const DeviceInfo *device, BackendId asked,
                           BackendId *chosen, GError **error);
