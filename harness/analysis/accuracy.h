// The model's score on the database's own results.
#pragma once

#include "report/report.h"

// If the report has a line "-- needs: predictions", fills that temporary table from what the views
// show.
bool accuracy_prepare(Database *database, const Report *report, GError **error);
