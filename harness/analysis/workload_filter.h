// Parses a --work option, such as "fft shape=1024x1024 precision=fp64 weight=2", and finds the
// measurements that match it.
#pragma once

#include "analysis/measurement_set.h"

typedef struct {
    const Benchmark *benchmark;
    json_t *params; // only the parameters that the user gave
    double weight;
} WorkloadFilter;

// For the benchmark `command`, each KEY=VALUE matches one of its vars, and the key `name` matches a
// word of its argv.
bool workload_filter_parse(const char *text, WorkloadFilter *filter, GError **error);
// The same, but an error also names the option --work.
bool workload_filter_parse_option(const char *text, WorkloadFilter *filter, GError **error);
void workload_filter_clear(WorkloadFilter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkloadFilter, workload_filter_clear)

// Gives a filter that names no precision that of --precision, if its benchmark has that choice.
// `precision` may be NULL.
void workload_filter_default_precision(WorkloadFilter *filter, const char *precision);

bool workload_filter_matches(const WorkloadFilter *filter, const Measurement *measurement);

// Returns those of an array of Measurement pointers that have the fewest parameters away from their
// defaults. Sizes and shapes do not count, so a default size never breaks a tie.
GPtrArray *nearest_to_defaults(const GPtrArray *measurements);

// Returns a measurement of the one workload that the filter means: the only match, or else the
// match that is nearest to the defaults. If there is no such workload, the error lists the
// candidates, and calls each a `noun`, such as "result".
const Measurement *workload_filter_find(const WorkloadFilter *filter, const GPtrArray *measurements,
                                        const char *noun, GError **error);

// Returns an array of Measurement pointers that have no figures, so that a filter can search rows
// with the columns benchmark and params. The rows must outlive the array.
GPtrArray *measurements_without_figures(const json_t *rows);
