// What a device's specification says of a case: before it runs, and of its timings.
#pragma once

#include "store/insert.h"
#include "wire/messages.h"

// Can the device do this at all? If not, the error is ERROR_UNSUPPORTED.
bool check_fits(const WorkModel *work, const Target *target, uint64_t host_memory, GError **error);

typedef struct {
    bool shares_device, shares_node;
} Sharing;

// Fills in the flags of a result whose overlap is set and, if its outcome is ok, its figures.
void evaluate_result(const Task *task, const WorkModel *work, Sharing sharing,
                     ResultRecord *result);
