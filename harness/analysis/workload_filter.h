// What --work names: "fft shape=1024x1024 precision=fp64 weight=2".
#pragma once

#include "analysis/measurements.h"

typedef struct {
    const Benchmark *benchmark;
    json_t *params; // those that were given
    double weight;
} WorkChoice;

// For a command, any KEY=VALUE is one of its vars, or `name`, which is a word of its argv.
bool work_choice_parse(const char *text, WorkChoice *choice, GError **error);
void work_choice_clear(WorkChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkChoice, work_choice_clear)

bool work_choice_matches(const WorkChoice *choice, const Known *known);

// One figure of the one workload that it means: the only match, or else the one whose other
// parameters are nearest to their defaults. Otherwise the error lists the candidates.
const Known *work_choice_find(const WorkChoice *choice, const Evidence *evidence, GError **error);
