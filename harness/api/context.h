// What a benchmark uses during one case: an open device, and buffers that are freed when the case
// ends.
#pragma once

#include "api/backend.h"
#include "api/collective.h"
#include "api/outcome.h"
#include "api/relay.h"

typedef struct BenchContext BenchContext;

struct BenchContext {
    const Backend *backend;
    Session *session;
    const DeviceInfo *device;
    Outcome *outcome;   // receives the benchmark's own metrics
    BenchContext *peer; // `peer` and `relay` are set if the benchmark's `partner` asks
    Relay *relay;
    const Lockstep *lockstep; // set if the work has a collective
    bool has_own_failure;     // in teardown: the other members may still be waiting for this one
    int host_threads;         // threads that the worker's cores can run at once
    double free_bytes; // of the device before the setup, if the work asks; 0 if that is not known
    // A setup that sizes the work itself sets this to the operations that one enqueue amounts to.
    double operations_per_enqueue;
    GPtrArray *buffers;
    GPtrArray *spares;      // host buffers that the worker kept from its last case, or NULL
    double build_seconds;   // spent on loading kernels
    size_t launched_groups; // work-groups in the latest launch
    bool launched_wide;
    bool counts_waiting; // time bench_wait() and bench_swap(), at some cost in speed
    double waiting_cpu_seconds;
};

typedef bool (*Operation)(void *state, BenchContext *bench, GError **error);

// Allocates a buffer and poisons it (see bench_poison). Returns NULL on error. If the device runs
// out of memory before the case has half of it, the error is ERROR_SETUP, not ERROR_NO_MEMORY.
Buffer *bench_allocate(BenchContext *bench, MemoryKind kind, size_t size, GError **error);
// Makes a buffer of an external kind from the caller's memory, and poisons that memory.
Buffer *bench_wrap_host_memory(BenchContext *bench, MemoryKind kind, void *host, size_t size,
                               GError **error);
double bench_device_bytes(const BenchContext *bench); // allocated now
void bench_release(BenchContext *bench, Buffer *buffer);
void bench_release_all(BenchContext *bench);

// Pinning or first touching host memory can take longer than measuring with it. So a case leaves
// its smaller host buffers as spares, which bench_allocate() hands out during the next setup.
void bench_keep_spares(BenchContext *bench);
void bench_release_spares(BenchContext *bench);

// Sets every bit of the buffer, which reads as NaN in both precisions.
bool bench_poison(BenchContext *bench, const Buffer *buffer, GError **error);

// Copies `size` bytes from `offset` to the host, and waits for them.
bool bench_read(BenchContext *bench, const Buffer *buffer, size_t offset, size_t size, void *to,
                GError **error);

Kernel *bench_load(BenchContext *bench, const char *source, const char *name, Precision precision,
                   GError **error);

// Fails with ERROR_UNSUPPORTED if the back end has no graphs.
const Graphs *bench_graphs(const BenchContext *bench, GError **error);

// Records the work that `operation` enqueues on queue 0, as a graph that the caller destroys.
Graph *bench_record(BenchContext *bench, Operation operation, void *state, GError **error);

// An operation that must wait uses these functions, so that spinning is not counted as CPU work.
bool bench_wait(BenchContext *bench, int queue, GError **error);
bool bench_swap(BenchContext *bench, GError **error);

static inline bool bench_flush(BenchContext *bench, int queue, GError **error) {
    return !bench->backend->flush || bench->backend->flush(bench->session, queue, error);
}

static inline bool bench_launch(BenchContext *bench, const Launch *launch, GError **error) {
    bench->launched_groups = launch->groups;
    bench->launched_wide = launch->is_wide;
    return bench->backend->launch(bench->session, launch, error);
}

static inline bool bench_copy(BenchContext *bench, const Copy *copy, GError **error) {
    return bench->backend->copy(bench->session, copy, error);
}

static inline bool bench_finish(BenchContext *bench, GError **error) {
    return bench->backend->finish(bench->session, error);
}

// Passes a variable as a kernel argument. The variable must outlive every use of the launch.
#define VALUE_ARGUMENT(variable) ((Argument){.value = &(variable), .size = sizeof(variable)})

static inline size_t divide_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}
