// Merges the results of a submission's jobs into the main database.
#pragma once

#include "slurm/job_state.h"

// Merges what the jobs have written since the last call, and records each job's state. Unless
// `wait` is set, does nothing while another writer holds the lock. A job's damaged file is skipped,
// and makes the call fail after the other jobs are merged.
bool collect(const Submission *submission, bool wait, GError **error);
