// Builds the command line and the environment that start a user's MPI program on several nodes,
// from within gpuvet's own launch. `hosts` is a comma-separated list.
#pragma once

#include "api/outcome.h"
#include "api/program.h"

// Puts the launcher and its options before the program's `argv`, frees the worker from its rank's
// cores, and records the hosts and the launcher in the outcome.
void launch_prepare(const char *hosts, Program *program, Outcome *outcome);

// Returns the worker's environment without the variables that describe gpuvet's own launch, and
// with those that describe the program's.
char **launch_environment(const char *hosts, const Program *program);
