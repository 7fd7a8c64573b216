// The program as a whole, for its help, its man page and its completion.
#pragma once

#include "cli/options.h"

typedef struct {
    const char *usage, *purpose, *examples, *exit_status;
} Overview;

extern const Overview overview;

// In the order of the help, and then NULL.
extern const Command *const commands[];

// An unknown name is ERROR_INPUT, with the nearest one.
const Command *command_find(const char *name, GError **error);
