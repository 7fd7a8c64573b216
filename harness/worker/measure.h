// Measures one case, from setup to the final check. docs/method.md describes the method.
#pragma once

#include "telemetry/sampler.h"
#include "topology/hwloc.h"
#include "wire/channel.h"
#include "wire/messages.h"

// What a worker keeps from case to case, apart from its device.
typedef struct {
    Channel *channel; // to the rank, which releases the group's barriers
    HwlocTopology *hwloc;
    Sensors sensors;
    Sampler *sampler; // the current case's sampler, or NULL
    double wiped_at;  // when the driver will have wiped the memory that the last case freed
} WorkerEnv;

// Both functions fill in `bench->outcome`. measure_kernels() is for a built-in benchmark, and
// measure_program() for a user's program.
bool measure_kernels(const Task *task, BenchContext *bench, WorkerEnv *env, GError **error);
bool measure_program(const Task *task, BenchContext *bench, const WorkerEnv *env, GError **error);
