// Runs a benchmark's operation in batches, and times it.
#pragma once

#include "wire/messages.h"

typedef struct {
    const Task *task;
    const Benchmark *benchmark;
    void *state;
    BenchContext *bench;
    WorkModel work;
    uint64_t batch;      // operations in a sample
    double seconds_each; // in the latest batch that was run to adjust `batch`
    // Each batch starts with an untimed operation, which hides the first launch's latency.
    bool leads_in;
    Launch sweep; // empties the cache; without a kernel for `cache: warm`
} Loop;

// All times are in seconds per operation.
typedef struct {
    double device, queue[MAX_QUEUES];
    double wall, cpu;
} Timing;

// Restores the inputs and poisons the outputs, and waits for that.
bool loop_reset(const Loop *loop, GError **error);

bool loop_run_once_and_verify(const Loop *loop, GError **error);

// Verifies the latest output. An operation that feeds on its own output is first reset and run
// once.
bool loop_verify(const Loop *loop, GError **error);

// On a shared device, the device's timer starts only when this process gets its time slice, and so
// misses the wait.
static inline bool loop_is_timed_by_host(const Loop *loop) {
    return loop->task->together || loop->work.is_timed_by_host;
}

bool loop_time_batch(const Loop *loop, Timing *timing, GError **error);

// Runs a batch, and moves the batch size towards the size that fills a sample. Sets `is_settled`
// once that size is known.
bool loop_adjust_batch(Loop *loop, bool *is_settled, GError **error);
