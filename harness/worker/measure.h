// The one measurement loop. docs/method.md describes it.
#pragma once

#include "telemetry/sampler.h"
#include "topology/hwloc.h"
#include "wire/channel.h"
#include "wire/messages.h"

// What a worker keeps from case to case, apart from its device.
typedef struct {
    Channel *channel; // to the rank, which says when the others are all ready, and all done
    HwlocTopology *hwloc;
    Nvml *nvml;       // or NULL
    Sampler *sampler; // those of the present case
} WorkerEnv;

// Both fill the bench's outcome. The first is for a benchmark that the worker runs itself.
bool measure_kernels(const Task *task, BenchContext *bench, const WorkerEnv *env, GError **error);
bool measure_program(const Task *task, BenchContext *bench, const WorkerEnv *env, GError **error);
