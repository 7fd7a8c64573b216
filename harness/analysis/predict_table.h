// The temporary table `predictions`: a row for each figure and target.
#pragma once

#include "analysis/measurements.h"

bool predictions_create(Database *database, GError **error);

// `actual` is the target's own figure, or NULL.
bool predictions_add(Database *database, const Known *known, const Card *target,
                     const char *precision, const Known *actual, GError **error);
