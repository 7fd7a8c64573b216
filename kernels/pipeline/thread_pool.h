// Runs the host's stage of a pipeline on several threads, which sleep between chunks.
#pragma once

#include <glib.h>

typedef struct ThreadPool ThreadPool;

// The caller counts as one of the threads.
ThreadPool *thread_pool_new(int threads);
void thread_pool_free(ThreadPool *pool);

// Writes the negation of `from` to `to`, `passes` times over, and returns when all passes are done.
void thread_pool_negate(ThreadPool *pool, float *to, const float *from, size_t count,
                        guint64 passes);
