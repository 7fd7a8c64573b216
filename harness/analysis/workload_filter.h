// What --work names: "fft shape=1024x1024 precision=fp64 weight=2".
#pragma once

#include "analysis/measurement_set.h"

typedef struct {
    const Benchmark *benchmark;
    json_t *params; // those that were given
    double weight;
} WorkloadFilter;

// For a command, any KEY=VALUE is one of its vars, or `name`, which is a word of its argv.
bool workload_filter_parse(const char *text, WorkloadFilter *filter, GError **error);
void workload_filter_clear(WorkloadFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkloadFilter, workload_filter_clear)

bool workload_filter_matches(const WorkloadFilter *filter, const Measurement *measurement);

// One figure of the one workload that it means: the only match, or else the one whose other
// parameters are nearest to their defaults. Otherwise the error lists the candidates.
const Measurement *workload_filter_find(const WorkloadFilter *filter,
                                        const MeasurementSet *measurements, GError **error);
