// A job's `slurm` section. docs/clusters.md describes it.
#pragma once

#include "spec/yaml.h"

enum { MAX_SLURM_JOBS = 10000 };

// One combination of the axes: one Slurm job, or in a sweep one for each node. NULL and 0 leave a
// choice to Slurm.
typedef struct {
    const char *partition, *constraint;
    int nodes, gpus_per_node;
} SlurmShape;

typedef struct {
    GStringChunk *texts;
    GArray *shapes; // of SlurmShape
    const char *account, *qos, *reservation, *nodelist, *exclude, *gpu_type;
    const char *memory, *time; // as sbatch takes them
    const char *setup;         // shell
    char **launcher;           // srun or mpirun, and any options for it
    int ntasks_per_node, cpus_per_task, requeues;
    int seconds; // of `time`; 0 if that is not given, or unlimited
    bool exclusive, each_node;
} Slurm;

// Without a node, it has the defaults.
Slurm *slurm_read(const YamlNode *node, GError **error);
void slurm_free(Slurm *slurm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slurm, slurm_free)

bool slurm_uses_srun(const Slurm *slurm);
