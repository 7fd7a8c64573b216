// The workbench of one case: an open device, and memory that is freed when the case ends.
#pragma once

#include "api/backend.h"
#include "api/outcome.h"

typedef struct {
    const Backend *backend;
    Session *session;
    const DeviceInfo *device;
    Outcome *outcome; // takes a benchmark's own metrics
    GPtrArray *buffers;
    double build_seconds; // spent on loading kernels
} Bench;

// The buffer starts poisoned. NULL on error.
Buffer *bench_allocate(Bench *bench, MemoryKind kind, size_t size, GError **error);
double bench_device_bytes(const Bench *bench); // allocated now
void bench_release(Bench *bench, Buffer *buffer);
void bench_release_all(Bench *bench);

// Sets every bit, which is NaN in both precisions.
bool bench_poison(Bench *bench, const Buffer *buffer, GError **error);

// Copies `size` bytes from `offset` to the host, and waits for them.
bool bench_read(Bench *bench, const Buffer *buffer, size_t offset, size_t size, void *to,
                GError **error);

Kernel *bench_load(Bench *bench, const char *source, const char *name, Precision precision,
                   GError **error);

static inline bool bench_launch(Bench *bench, const Launch *launch, GError **error) {
    return bench->backend->launch(bench->session, launch, error);
}

static inline bool bench_copy(Bench *bench, const Copy *copy, GError **error) {
    return bench->backend->copy(bench->session, copy, error);
}

static inline bool bench_finish(Bench *bench, GError **error) {
    return bench->backend->finish(bench->session, error);
}

// A kernel argument that is a variable, which must outlive the launch's use.
#define VALUE_ARGUMENT(variable) ((Argument){.value = &(variable), .size = sizeof(variable)})

static inline size_t divide_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}
