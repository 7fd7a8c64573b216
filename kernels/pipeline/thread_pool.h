// Threads that do the host's stage of a pipeline together, and sleep in between.
#pragma once

#include <glib.h>

typedef struct Crew Crew;

// The caller counts as one of the threads.
Crew *crew_new(int threads);
void crew_free(Crew *crew);

// Writes the negated floats, so many times over, and returns once all are written.
void crew_negate(Crew *crew, float *to, const float *from, size_t count, guint64 passes);
