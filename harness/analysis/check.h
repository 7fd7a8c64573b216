// Prepares `gpuvet check`, which compares delivered machines with their order. docs/acceptance.md
// describes the order's clauses.
#pragma once

#include "report/selection.h"
#include "spec/job.h"

// Fills the temporary tables that scripts/commands/check.sql reads. `order` is the order file's
// path. `job` names the job that the vendor was sent, or is NULL.
bool check_prepare(const Selection *selection, const char *order, const char *job, GError **error);

// Fills `ordered` and `sent_case`, which the rules on an order and a job read. `order` and `job`
// may each be NULL.
bool check_fill_tables(Database *database, const char *order, const Job *job, GError **error);
