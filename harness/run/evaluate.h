// Compares a case with a device's specification: whether the case fits, and how to rate and flag
// its timings.
#pragma once

#include "store/insert.h"
#include "wire/messages.h"

// Checks that the device has the precision, and the device and host the memory, that the work
// needs. The error is ERROR_UNSUPPORTED, ERROR_TOO_LARGE or ERROR_UNAVAILABLE, in that order.
bool check_fits(const WorkModel *work, const Target *target, uint64_t host_memory, GError **error);

typedef struct {
    bool shares_device, shares_node;
} Sharing;

// Fills in a result's flags and, if its outcome is ok, its time and rates. The caller must have set
// `result->overlap`.
void evaluate_result(const Task *task, const WorkModel *work, Sharing sharing,
                     ResultRecord *result);
