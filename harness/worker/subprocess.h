// One run of the user's program, with its output read as it comes.
#pragma once

#include "api/program.h"

enum { OUTPUT_TAIL_BYTES = 600 };

typedef struct {
    bool was_cut_short; // since `wake` had something to read
    double wall_seconds, cpu_seconds;
    double rate; // from the last line that gave one, or else 1 over the wall time
} SpawnResult;

typedef struct {
    const Program *program;
    char **environment;
    double deadline; // by clock_now(); past it, the error is ERROR_TIMEOUT
    int wake;        // a descriptor
} SpawnOptions;

// However it ends, nothing that the program started is left. An error has the end of its output.
bool subprocess_run(const SpawnOptions *options, SpawnResult *result, GError **error);
