// Expands the entries under a job's key `benchmarks` into cases.
#pragma once

#include "spec/job.h"

// Settings are the keys that may appear in an entry, or at the top of a job as defaults: `backend`,
// the conditions, and `measure`.
enum { SETTING_AXES = 1 + CONDITION_COUNT, SETTING_KEYS = SETTING_AXES + 1 };

const Param *setting_param(size_t index); // index is below SETTING_AXES

// Writes the settings' names to `keys`, followed by NULL.
void name_setting_keys(const char **keys);

// Reads the value of a key `benchmark`.
const Benchmark *read_benchmark_name(const YamlNode *name, GError **error);

// Adds the entries' cases to the job. `defaults` holds each setting's node at the top of the job,
// or NULL where it is not given.
bool read_entries(const YamlNode *entries, const YamlNode *const *defaults, Job *job,
                  GError **error);
