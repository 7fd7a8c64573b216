// Threads that do the host's stage of a pipeline together, and sleep in between.
#pragma once

#include <glib.h>

typedef struct ThreadPool ThreadPool;

// The caller counts as one of the threads.
ThreadPool *thread_pool_new(int threads);
void thread_pool_free(ThreadPool *pool);

// Writes the negated floats, so many times over, and returns once all are written.
void thread_pool_negate(ThreadPool *pool, float *to, const float *from, size_t count,
                        guint64 passes);
