// Fills the temporary table `ratios`, which compares each target GPU model's data sheet with the
// source's.
#pragma once

#include "analysis/gpu_model.h"
#include "store/database.h"

// `targets` is an array of GpuModel. `value` is a rate or time to scale, as the user typed it, or
// NULL.
bool ratios_create(Database *database, const GpuModel *source, const GArray *targets,
                   const char *precision, const char *value, GError **error);
