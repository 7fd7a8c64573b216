// Runs the user's program once, and reads its output as it arrives.
#pragma once

#include "api/outcome.h"
#include "api/program.h"

typedef struct {
    bool was_cut_short; // the program was stopped because `wake` became readable
    double wall_seconds, cpu_seconds;
    double rate; // from the last line that gave a figure, or else 1 over the wall time
} SpawnResult;

typedef struct {
    const Program *program;
    char **environment;
    double deadline;  // by clock_now(); past it, the error is ERROR_TIMEOUT
    int wake;         // a descriptor that ends the run when it becomes readable
    Outcome *outcome; // gets the end of the output, unless the run is cut short
    bool is_launch;   // the program has processes on other nodes, which only it can end
} SpawnOptions;

// Runs the program, and afterwards kills every process that it started. An error includes the end
// of the program's output.
bool subprocess_run(const SpawnOptions *options, SpawnResult *result, GError **error);
