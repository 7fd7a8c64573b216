// The temporary table `ratios`: what the data sheets say of each target against the source.
#pragma once

#include "analysis/gpu_model.h"
#include "store/database.h"

// `targets` is an array of GpuModel. `value` is a figure to scale, as the user typed it, or NULL.
bool ratios_create(Database *database, const GpuModel *source, const GArray *targets,
                   const char *precision, const char *value, GError **error);
