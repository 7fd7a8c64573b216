#include "api/context.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static bool is_from_malloc(MemoryKind kind) {
    return kind == MEMORY_PAGEABLE || kind == MEMORY_SCRATCH;
}

// In a virtual machine, the first touch of small pages takes a millisecond for each megabyte.
static void *allocate_huge_pages(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    void *host = NULL;
    if (posix_memalign(&host, HUGE_PAGE, size) == 0)
        madvise(host, size, MADV_HUGEPAGE);
    return host;
}

static bool allocate_pageable(Buffer *buffer, GError **error) {
    buffer->host =
        buffer->kind == MEMORY_SCRATCH ? allocate_huge_pages(buffer->size) : malloc(buffer->size);
    return buffer->host || FAIL(error, ERROR_UNAVAILABLE, "the host has no room for %s",
                                format_size((double)buffer->size).text);
}

static Buffer *take_spare(const BenchContext *bench, MemoryKind kind, size_t size) {
    for (guint i = 0; bench->spares && i < bench->spares->len; i++) {
        const Buffer *spare = g_ptr_array_index(bench->spares, i);
        if (spare->kind == kind && spare->size == size)
            return g_ptr_array_remove_index(bench->spares, i);
    }
    return NULL;
}

static Buffer *new_buffer(const BenchContext *bench, Buffer wanted, GError **error) {
    g_autofree Buffer *buffer = g_new(Buffer, 1);
    *buffer = wanted;
    const bool exists =
        buffer->kind == MEMORY_EXTERNAL ||
        (is_from_malloc(buffer->kind) ? allocate_pageable(buffer, error)
                                      : bench->backend->allocate(bench->session, buffer, error));
    return exists ? g_steal_pointer(&buffer) : NULL;
}

static void free_buffer(const BenchContext *bench, Buffer *buffer) {
    if (is_from_malloc(buffer->kind))
        free(buffer->host);
    else if (buffer->kind != MEMORY_EXTERNAL)
        bench->backend->release(bench->session, buffer);
    g_free(buffer);
}

static Buffer *add_buffer(BenchContext *bench, Buffer wanted, GError **error) {
    Buffer *buffer = take_spare(bench, wanted.kind, wanted.size);
    if (!buffer && !(buffer = new_buffer(bench, wanted, error)))
        return NULL;
    if (!bench->buffers)
        bench->buffers = g_ptr_array_new();
    g_ptr_array_add(bench->buffers, buffer);
    // Some drivers find out only at the first use that the memory is not there.
    if (bench_poison(bench, buffer, error) && bench_finish(bench, error))
        return buffer;
    bench_finish(bench, NULL);
    bench_release(bench, buffer);
    return NULL;
}

Buffer *bench_wrap_host_memory(BenchContext *bench, MemoryKind kind, void *host, size_t size,
                               GError **error) {
    return add_buffer(bench, (Buffer){kind, size, host}, error);
}

double bench_device_bytes(const BenchContext *bench) {
    double bytes = 0;
    for (guint i = 0; bench->buffers && i < bench->buffers->len; i++) {
        const Buffer *buffer = g_ptr_array_index(bench->buffers, i);
        bytes += buffer->kind == MEMORY_DEVICE ? (double)buffer->size : 0;
    }
    return bytes;
}

Buffer *bench_allocate(BenchContext *bench, MemoryKind kind, size_t size, GError **error) {
    const double wanted = bench_device_bytes(bench) + (double)size;
    g_autoptr(GError) problem = NULL;
    Buffer *buffer = add_buffer(bench, (Buffer){kind, size}, &problem);
    // A skip would let a card that is busy with other work pass.
    if (problem && kind == MEMORY_DEVICE && error_kind(problem) == ERROR_NO_MEMORY &&
        wanted < (double)bench->device->memory_bytes / 2)
        FAIL(error, ERROR_SETUP, "another process holds the device's memory: %s", problem->message);
    else if (problem)
        g_propagate_error(error, g_steal_pointer(&problem));
    return buffer;
}

void bench_release(BenchContext *bench, Buffer *buffer) {
    g_ptr_array_remove(bench->buffers, buffer);
    free_buffer(bench, buffer);
}

void bench_keep_spares(BenchContext *bench) {
    size_t room = 160 << 20;
    for (guint i = bench->buffers ? bench->buffers->len : 0; i-- > 0;) {
        const Buffer *buffer = g_ptr_array_index(bench->buffers, i);
        if ((buffer->kind == MEMORY_PINNED || is_from_malloc(buffer->kind)) &&
            buffer->size <= room) {
            room -= buffer->size;
            g_ptr_array_add(bench->spares, g_ptr_array_remove_index(bench->buffers, i));
        }
    }
}

void bench_release_spares(BenchContext *bench) {
    while (bench->spares->len > 0)
        free_buffer(bench, g_ptr_array_remove_index(bench->spares, bench->spares->len - 1));
}

void bench_release_all(BenchContext *bench) {
    while (bench->buffers && bench->buffers->len > 0)
        bench_release(bench, g_ptr_array_index(bench->buffers, bench->buffers->len - 1));
    g_clear_pointer(&bench->buffers, g_ptr_array_unref);
}

bool bench_poison(BenchContext *bench, const Buffer *buffer, GError **error) {
    if (!buffer->host)
        return bench->backend->fill(bench->session, buffer, UINT8_MAX, error);
    memset(buffer->host, UINT8_MAX, buffer->size);
    return true;
}

bool bench_read(BenchContext *bench, const Buffer *buffer, size_t offset, size_t size, void *to,
                GError **error) {
    if (buffer->host) {
        memcpy(to, (const char *)buffer->host + offset, size);
        return true;
    }
    const Buffer host = {.kind = MEMORY_PAGEABLE, .size = size, .host = to};
    const Copy copy = {.to = &host, .from = buffer, .from_offset = offset, .bytes = size};
    return bench_poison(bench, &host, error) && bench_copy(bench, &copy, error) &&
           bench_finish(bench, error);
}

Kernel *bench_load(BenchContext *bench, const char *source, const char *name, Precision precision,
                   GError **error) {
    const double start = clock_now();
    Kernel *kernel = bench->backend->load(bench->session, source, name, precision, error);
    bench->build_seconds += clock_now() - start;
    return kernel;
}

const Graphs *bench_graphs(const BenchContext *bench, GError **error) {
    if (!bench->backend->graphs)
        FAIL(error, ERROR_UNSUPPORTED, "only CUDA has graphs");
    return bench->backend->graphs;
}

Graph *bench_record(BenchContext *bench, Operation operation, void *state, GError **error) {
    const Graphs *graphs = bench_graphs(bench, error);
    if (!graphs || !graphs->begin(bench->session, error))
        return NULL;
    const bool recorded = operation(state, bench, error);
    Graph *graph = graphs->end(bench->session, recorded ? error : NULL);
    if (graph && !recorded)
        graphs->destroy(g_steal_pointer(&graph));
    return graph;
}

static double waiting_clock(const BenchContext *bench) {
    return bench->counts_waiting ? clock_cpu() : 0;
}

bool bench_wait(BenchContext *bench, int queue, GError **error) {
    const double start = waiting_clock(bench);
    const bool ok = bench->backend->wait(bench->session, queue, error);
    bench->waiting_cpu_seconds += waiting_clock(bench) - start;
    return ok;
}

bool bench_swap(BenchContext *bench, GError **error) {
    const double start = waiting_clock(bench);
    const bool ok = relay_swap(bench->relay, error);
    bench->waiting_cpu_seconds += waiting_clock(bench) - start;
    return ok;
}
