// Reads the monotonic clock and the CPU clock, in seconds.
#pragma once

#include <time.h>

// Seconds on a clock that never jumps, and that all processes of a host share.
double clock_now(void);

// Seconds of CPU time that this process has used, over all its threads.
double clock_cpu(void);

struct timespec clock_span(double seconds);
