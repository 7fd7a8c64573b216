// Reads the `slurm` section of a job. docs/clusters.md describes its keys.
#pragma once

#include "spec/yaml.h"

enum { MAX_SLURM_JOBS = 10000 };

// One combination of the section's axes. It becomes one Slurm job, or with `each_node` one job for
// each node. NULL and 0 leave the choice to Slurm.
typedef struct {
    const char *partition, *constraint;
    int nodes, gpus_per_node;
} SlurmShape;

typedef struct {
    GStringChunk *texts;
    GArray *shapes; // of SlurmShape
    const char *account, *qos, *reservation, *nodelist, *exclude, *gpu_type;
    const char *memory, *time; // as sbatch takes them
    const char *setup;         // shell lines that run before the launcher
    char **launcher;           // srun or mpirun, and any options for it
    int ntasks_per_node, cpus_per_task, requeues;
    int seconds; // `time` in seconds; 0 if it is not given, or unlimited
    bool exclusive, each_node;
} Slurm;

// If `node` is NULL, returns the defaults.
Slurm *slurm_read(const YamlNode *node, GError **error);
void slurm_free(Slurm *slurm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slurm, slurm_free)

bool slurm_uses_srun(const Slurm *slurm);
