// Runs the real gpuvet on gpuvet.db in the current folder.
#pragma once

#include "base/json.h"

// Returns the rows that the command prints as JSON. `arguments` are separated by spaces. An exit
// status other than 0, 1 or 3 is an error.
json_t *command_rows(const char *gpuvet, const char *arguments, int *status, GError **error);

bool command_must_succeed(const char *gpuvet, const char *arguments, GError **error);
