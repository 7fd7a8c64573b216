// The one measurement loop. docs/method.md describes it.
#pragma once

#include "telemetry/sampler.h"
#include "topology/hwloc.h"
#include "wire/channel.h"
#include "wire/messages.h"

// What a worker keeps from case to case, apart from its device.
typedef struct {
    Channel *channel; // to the rank, which says when the others are all ready, and all done
    Machine *machine;
    Nvml *nvml;       // or NULL
    Sensors *sensors; // those of the present case
} Surroundings;

// Both fill the bench's outcome. The first is for a benchmark that the worker runs itself.
bool measure_kernels(const Task *task, Bench *bench, const Surroundings *surroundings,
                     GError **error);
bool measure_program(const Task *task, Bench *bench, const Surroundings *surroundings,
                     GError **error);
