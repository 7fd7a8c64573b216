// Prints the state of a submission's Slurm jobs, for `submit` and `collect`.
#pragma once

#include "report/output.h"
#include "slurm/job_state.h"

// Prints a row for each Slurm job, and returns the worst of their exit statuses. A job that is
// still in the queue counts as incomplete only if `awaited` is true.
ExitStatus print_submission(const Submission *submission, bool awaited, Output *output,
                            GError **error);
