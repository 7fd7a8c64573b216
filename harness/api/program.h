// Describes a user's program for the worker to run.
#pragma once

#include "base/error.h"

typedef struct {
    char **argv;
    char **settings; // NAME=VALUE, added to the environment
    GRegex *rate;    // has one capture group; may be NULL
    GRegex *expect;  // must match a line of output; may be NULL
    GRegex *reject;  // must match no line of output; may be NULL
    // Set if `rate` captures a figure such as a time, whose reciprocal is the rate.
    const char *figure_unit;
    // For a launch across nodes. Without words, gpuvet chooses the launcher.
    char **launcher;
    int nodes, ranks_per_node;
} Program;

static inline void program_clear(Program *program) {
    g_strfreev(program->argv);
    g_strfreev(program->settings);
    g_strfreev(program->launcher);
    g_clear_pointer(&program->rate, g_regex_unref);
    g_clear_pointer(&program->expect, g_regex_unref);
    g_clear_pointer(&program->reject, g_regex_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)
