// What --work names: "fft shape=1024x1024 precision=fp64 weight=2".
#pragma once

#include "analysis/measurement_set.h"

typedef struct {
    const Benchmark *benchmark;
    json_t *params; // those that were given
    double weight;
} WorkloadFilter;

// For a command, any KEY=VALUE is one of its vars, or `name`, which is a word of its argv.
bool workload_filter_parse(const char *text, WorkloadFilter *choice, GError **error);
void workload_filter_clear(WorkloadFilter *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkloadFilter, workload_filter_clear)

bool workload_filter_matches(const WorkloadFilter *choice, const Measurement *measurement);

// One figure of the one workload that it means: the only match, or else the one whose other
// parameters are nearest to their defaults. Otherwise the error lists the candidates.
const Measurement *workload_filter_find(const WorkloadFilter *choice,
                                        const MeasurementSet *measurements, GError **error);
