// Waits for a submission's jobs, for `gpuvet submit --wait`.
#pragma once

#include "slurm/job_state.h"

// Logs each job's changes of state until every job has ended or cannot start, or until an
// interrupt. Fails if Slurm stops answering.
bool submission_wait(const Submission *submission, GError **error);
