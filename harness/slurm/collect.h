// Merges the results of a submission's jobs into the main database.
#pragma once

#include "slurm/job_state.h"

// Merges what the jobs have written since the last call, and records each job's state. Unless
// `wait` is set, does nothing while another writer holds the lock. A job's damaged file is skipped,
// and makes the call fail after the other jobs are merged.
bool collect(const Submission *submission, bool wait, GError **error);

// Whether the time since the database last changed is long next to the time that a merge takes.
bool collect_is_due(const Submission *submission);

// Whether job `number`, which ran for `job_seconds`, can leave its results for a later job to
// merge.
bool collect_can_wait(const Submission *submission, int number, double job_seconds);

// Collects for a job that has recorded its end, unless another job has done so or will.
bool collect_after_job(const Submission *submission, int number, double job_seconds,
                       GError **error);
