#pragma once

#include "slurm/job_state.h"

// Tells of each job's changes until all have ended or cannot start, or until it is interrupted.
// Fails if Slurm stops answering.
bool submission_wait(const Submission *submission, GError **error);
