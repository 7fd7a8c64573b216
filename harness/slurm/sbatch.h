// Writes a submission's batch scripts, and submits them with sbatch.
#pragma once

#include "slurm/job_plan.h"
#include "slurm/job_state.h"

// Fills in the submission, and returns its scripts in order.
GPtrArray *submission_prepare(Submission *submission, const Job *job, const GArray *planned_jobs,
                              GError **error);

// Prepares the submission, and writes its folder.
bool submission_create(Submission *submission, const Job *job, const GArray *planned_jobs,
                       GError **error);

// Submits each job that is neither finished nor queued, and a collector job. With "retry_failed",
// failed jobs are submitted again. A job that sbatch refuses, or whose node is down, is recorded as
// not sent and does not stop the others.
bool submission_send(const Submission *submission, GError **error);
