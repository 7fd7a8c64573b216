// Reads the environment variables that Slurm and gpuvet's batch script set for a rank.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *job_id, *node_name, *submission_id; // or NULL
    int submission_job;
    int tasks;        // tasks in the step, if srun started this process
    int granted_gpus; // on this node
    int asked_gpus;   // for each node; a job on whole nodes is granted more than it asks for
    int memory_mib;   // on each node, or 0
    bool shares_node; // other jobs may run on the node
    // `asked_gpus` comes from gpuvet's batch script, which asks for all that the job holds.
    bool asks_for_all_gpus;
} SlurmContext;

SlurmContext slurm_context(void);

// Returns the GPUs that CUDA_VISIBLE_DEVICES or a like variable lists, as in "0,1", or NULL if no
// such variable is set. Of several variables, the one with the fewest GPUs counts.
char *visible_gpu_list(void);
