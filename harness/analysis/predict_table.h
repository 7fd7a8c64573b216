// Fills the temporary table `predictions`, which has a row for each measurement and target GPU
// model.
#pragma once

#include "analysis/measurement_set.h"

bool predictions_create(Database *database, GError **error);

// Adds one prediction. `actual` is the same case as measured on the target, or NULL.
bool predictions_add(Database *database, const Measurement *measurement, const GpuModel *target,
                     const char *precision, const Measurement *actual, GError **error);
