#pragma once

#include "slurm/job_plan.h"
#include "slurm/job_state.h"

// Fills in the submission, and returns its scripts in order.
GPtrArray *submission_prepare(Submission *submission, const Job *job, const GArray *planned_jobs,
                              GError **error);

// Writes its folder.
bool submission_create(Submission *submission, const Job *job, const GArray *planned_jobs,
                       GError **error);

// Sends each job that is neither finished nor in the queue, and one that will collect them. With
// "retry_failed", those that failed go again. A job that sbatch refuses, or whose node is down, is
// noted as not sent and stops no other.
bool submission_send(const Submission *submission, GError **error);
