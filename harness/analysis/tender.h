// Prepares the report `tender`, and any other with the line "-- needs: tender". docs/tender.md
// describes the score.
#pragma once

#include "report/selection.h"

// Each is NULL if it was not given. `job` may also be the name of a ready-made job.
typedef struct {
    const char *job, *order, *weights;
} TenderFiles;

// Fills the temporary tables that scripts/reports/tender.sql reads. The selection must have been
// applied.
bool tender_prepare(const Selection *selection, const TenderFiles *files, GError **error);
