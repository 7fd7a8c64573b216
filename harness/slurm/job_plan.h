// From a job's `slurm` section to the Slurm jobs that it asks for.
#pragma once

#include "spec/job.h"

typedef struct {
    SlurmShape shape;
    const char *node; // in a sweep
} PlannedJob;

// An array of PlannedJob, whose texts the job keeps. A sweep asks sinfo for its nodes; without
// Slurm, a preview has those of `nodelist`, or else one that stands for all.
GArray *plan_slurm_jobs(const Job *job, bool is_preview, GError **error);

// "partition=gpu nodes=2", or the node's name in a sweep.
char *planned_job_label(const PlannedJob *planned);
