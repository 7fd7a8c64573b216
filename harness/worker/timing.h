// Running a benchmark's operation, and timing it.
#pragma once

#include "wire/messages.h"

typedef struct {
    const Task *task;
    const Benchmark *benchmark;
    void *state;
    BenchContext *bench;
    WorkModel work;
    uint64_t batch; // operations in a sample
    bool leads_in;  // with an untimed operation, which hides the first launch's latency
    Launch sweep;   // empties the cache; without a kernel for `cache: warm`
} Loop;

// Seconds an operation.
typedef struct {
    double device, queue[MAX_QUEUES];
    double wall, cpu;
} Timing;

// Restores the inputs and poisons the outputs, and waits for that.
bool loop_reset(const Loop *loop, GError **error);

bool loop_run_once_and_verify(const Loop *loop, GError **error);

// Checks what the latest operations wrote, or a fresh one where they feed on their own output.
bool loop_verify(const Loop *loop, GError **error);

// The device's timer starts only once this process has its turn, and so misses the wait.
static inline bool loop_is_timed_by_host(const Loop *loop) {
    return loop->task->together || loop->work.is_timed_by_host;
}

bool loop_time_batch(const Loop *loop, Timing *timing, GError **error);

// Runs a batch, and brings its size nearer to what fills a sample. `is_settled` once it is there.
bool loop_adjust_batch(Loop *loop, bool *is_settled, GError **error);
