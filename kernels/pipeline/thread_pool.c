#include "pipeline/thread_pool.h"

#include <stdatomic.h>
#include <stdbool.h>

// Threads take slices as they come, so that one that wakes late holds up nobody.
enum { SLICE = 1 << 16, VECTOR = 16 };

typedef struct {
    float *to;
    const float *from;
    size_t count;
    atomic_size_t next;
} Pass;

struct ThreadPool {
    GThreadPool *helpers;
    GAsyncQueue *done;
    int threads;
};

static void negate(float *restrict to, const float *restrict from, size_t count) {
    size_t i = 0;
    for (; i + VECTOR <= count; i += VECTOR)
        for (size_t lane = 0; lane < VECTOR; lane++)
            to[i + lane] = -from[i + lane];
    for (; i < count; i++)
        to[i] = -from[i];
}

static void take_slices(Pass *pass) {
    for (size_t at = 0; (at = atomic_fetch_add(&pass->next, SLICE)) < pass->count;)
        negate(pass->to + at, pass->from + at, MIN(SLICE, pass->count - at));
}

static void help(void *pass, void *done) {
    take_slices(pass);
    g_async_queue_push(done, pass);
}

ThreadPool *thread_pool_new(int threads) {
    ThreadPool *pool = g_new(ThreadPool, 1);
    *pool = (ThreadPool){.done = g_async_queue_new(), .threads = threads};
    pool->helpers = g_thread_pool_new(help, pool->done, threads - 1, true, NULL);
    return pool;
}

void thread_pool_free(ThreadPool *pool) {
    g_thread_pool_free(pool->helpers, false, true);
    g_async_queue_unref(pool->done);
    g_free(pool);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the pass
void thread_pool_negate(ThreadPool *pool, float *to, const float *from, size_t count,
                        guint64 passes) {
    const size_t helpers = MIN((size_t)pool->threads - 1, count / SLICE);
    for (; passes > 0; passes--) {
        Pass pass = {to, from, count, 0};
        for (size_t i = 0; i < helpers; i++)
            g_thread_pool_push(pool->helpers, &pass, NULL);
        take_slices(&pass);
        for (size_t i = 0; i < helpers; i++)
            g_async_queue_pop(pool->done);
    }
}
