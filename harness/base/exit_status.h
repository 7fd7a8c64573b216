// The exit statuses that all commands share.
#pragma once

typedef enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,     // a case failed, nothing was measured, or the work could not be done
    EXIT_BAD_INPUT = 2,  // bad usage or a bad file; nothing was changed
    EXIT_INCOMPLETE = 3, // interrupted, or a device that the job names was not there
} ExitStatus;

// Returns the worse of two statuses. A failure is worse than an incomplete job.
static inline ExitStatus worse_status(ExitStatus a, ExitStatus b) {
    return a == EXIT_FAILED || b == EXIT_OK ? a : b;
}
