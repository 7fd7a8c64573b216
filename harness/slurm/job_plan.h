// Expands a job's `slurm` section into the Slurm jobs that it asks for.
#pragma once

#include "spec/job.h"

typedef struct {
    SlurmShape shape;
    const char *node; // set only with `each_node`
} PlannedJob;

// Returns an array of PlannedJob, whose strings belong to `job`. With `each_node`, sinfo lists the
// nodes. A preview without Slurm uses the nodes of `nodelist`, or else one placeholder.
GArray *plan_slurm_jobs(const Job *job, bool is_preview, GError **error);

// Returns a label such as "partition=gpu nodes=2". With `each_node`, it starts with the node's
// name.
char *planned_job_label(const PlannedJob *planned);
