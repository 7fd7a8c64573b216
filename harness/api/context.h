// The workbench of one case: an open device, and memory that is freed when the case ends.
#pragma once

#include "api/backend.h"
#include "api/outcome.h"
#include "api/relay.h"

typedef struct BenchContext BenchContext;

struct BenchContext {
    const Backend *backend;
    Session *session;
    const DeviceInfo *device;
    Outcome *outcome;   // takes a benchmark's own metrics
    BenchContext *peer; // these two as the benchmark's `partner` asks
    Relay *relay;
    int host_threads; // that the worker's cores can run at once
    GPtrArray *buffers;
    double build_seconds;   // spent on loading kernels
    size_t launched_groups; // by the latest launch
    bool counts_waiting;    // in bench_wait() and bench_swap(), which that makes slower
    double waiting_cpu_seconds;
};

typedef bool (*Operation)(void *state, BenchContext *bench, GError **error);

// The buffer starts poisoned. NULL on error.
Buffer *bench_allocate(BenchContext *bench, MemoryKind kind, size_t size, GError **error);
Buffer *bench_wrap_host_memory(BenchContext *bench, MemoryKind kind, void *host, size_t size,
                               GError **error);
double bench_device_bytes(const BenchContext *bench); // allocated now
void bench_release(BenchContext *bench, Buffer *buffer);
void bench_release_all(BenchContext *bench);

// Sets every bit, which is NaN in both precisions.
bool bench_poison(BenchContext *bench, const Buffer *buffer, GError **error);

// Copies `size` bytes from `offset` to the host, and waits for them.
bool bench_read(BenchContext *bench, const Buffer *buffer, size_t offset, size_t size, void *to,
                GError **error);

Kernel *bench_load(BenchContext *bench, const char *source, const char *name, Precision precision,
                   GError **error);

const Graphs *bench_graphs(const BenchContext *bench, GError **error); // ERROR_UNSUPPORTED without

// What the operation puts on queue 0, as a graph that the caller destroys.
Graph *bench_record(BenchContext *bench, Operation operation, void *state, GError **error);

// An operation that has to wait does so through these, so that a spin does not pass for work.
bool bench_wait(BenchContext *bench, int queue, GError **error);
bool bench_swap(BenchContext *bench, GError **error);

static inline bool bench_flush(BenchContext *bench, int queue, GError **error) {
    return !bench->backend->flush || bench->backend->flush(bench->session, queue, error);
}

static inline bool bench_launch(BenchContext *bench, const Launch *launch, GError **error) {
    bench->launched_groups = launch->groups;
    return bench->backend->launch(bench->session, launch, error);
}

static inline bool bench_copy(BenchContext *bench, const Copy *copy, GError **error) {
    return bench->backend->copy(bench->session, copy, error);
}

static inline bool bench_finish(BenchContext *bench, GError **error) {
    return bench->backend->finish(bench->session, error);
}

// A kernel argument that is a variable, which must outlive the launch's use.
#define VALUE_ARGUMENT(variable) ((Argument){.value = &(variable), .size = sizeof(variable)})

static inline size_t divide_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}
