// The one measurement loop. docs/method.md describes it.
#pragma once

#include "topology/machine.h"
#include "wire/channel.h"
#include "wire/messages.h"
#include "worker/nvml.h"

// What a worker keeps from case to case, apart from its device.
typedef struct {
    Channel *channel; // to the rank, which says when the others are all ready, and all done
    Machine *machine;
    Nvml *nvml; // or NULL
} Surroundings;

// Fills the bench's outcome, whatever happens.
void measure_task(const Task *task, Bench *bench, const Surroundings *surroundings);
