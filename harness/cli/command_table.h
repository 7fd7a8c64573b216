// The table of all commands, and the overview text that the help and the man page share.
#pragma once

#include "cli/options.h"

typedef struct {
    const char *usage, *purpose, *examples, *exit_status;
} Overview;

extern const Overview overview;

// All commands, in the order in which the help lists them. The list ends with NULL.
extern const Command *const commands[];

// Finds a command by name. An unknown name is ERROR_INPUT, and the error suggests the nearest name.
const Command *command_find(const char *name, GError **error);
