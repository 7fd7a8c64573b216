#pragma once

#include "report/output.h"
#include "slurm/job_state.h"

// Prints a row for each job, and returns their status. A job in the queue counts as incomplete only
// if `awaited`.
ExitStatus print_submission(const Submission *submission, bool awaited, Output *output,
                            GError **error);
