// Scores the prediction model: predicts each result from the same case on another GPU model, for
// comparison with the real result.
#pragma once

#include "report/report.h"

// If the report has a line "-- needs: predictions", fills the temporary table `predictions` from
// the selected results.
bool accuracy_prepare(Database *database, const Report *report, GError **error);
