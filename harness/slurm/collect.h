#pragma once

#include "slurm/job_state.h"

// Merges what the jobs have written since the last time into the database, and records how they
// stand. Unless `wait`, it does nothing if it is another writer's turn. A job's damaged file does
// not hold up the others: it is passed over, and makes this fail afterwards.
bool collect(const Submission *submission, bool wait, GError **error);
