// What Slurm, and gpuvet's own batch script, tell a rank through its environment.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *job_id, *node_name, *submission_id; // or NULL
    int submission_job;
    int tasks;        // that srun started, if srun started this one
    int granted_gpus; // on this node
    int asked_gpus;   // for each node; a job on whole nodes is granted more than it asks for
    int memory_mib;   // on each node, or 0
    bool shares_node; // with other jobs, perhaps
    bool hides_gpus;  // perhaps
} SlurmContext;

SlurmContext slurm_context(void);
