// The temporary table `predictions`: a row for each figure and target.
#pragma once

#include "analysis/measurement_set.h"

bool predictions_create(Database *database, GError **error);

// `actual` is the target's own figure, or NULL.
bool predictions_add(Database *database, const Measurement *measurement, const GpuModel *target,
                     const char *precision, const Measurement *actual, GError **error);
