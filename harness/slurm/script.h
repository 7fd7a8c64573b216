// Batch scripts, from the templates in slurm/. All but `setup` goes into them as text.
#pragma once

#include "slurm/job_plan.h"
#include "slurm/submission.h"

// `with_pmix`: srun offers it.
char *script_for_job(const Job *job, const Submission *submission, const PlannedJob *planned,
                     int number, bool with_pmix, GError **error);

// The job that merges whatever the others have left, however they ended.
char *script_for_collector(const Job *job, const Submission *submission, const PlannedJob *first,
                           GError **error);
