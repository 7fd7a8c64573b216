// Runs Slurm's commands, without a shell. An error includes what the command printed.
#pragma once

#include "base/json.h"

bool slurm_is_installed(void);

// Returns whether `srun --mpi=list` offers the type, such as "pmix".
bool slurm_offers_mpi_type(const char *type);

// Runs sbatch with `options`, an array of strings. Returns the job's id.
char *slurm_submit(const char *script, const char *log, const json_t *options, GError **error);

// Returns this user's jobs that Slurm still remembers, as an object keyed by job id. Each job has
// "state", "reason", "live" and "pending". Several of Slurm's states count as pending.
json_t *slurm_queue(GError **error);

// Returns a row for each node and partition, with "node", "partition", "features", "is_default",
// and "trouble" if the node accepts no jobs.
json_t *slurm_nodes(GError **error);

// Returns whether a row of slurm_nodes() is of one of the comma-separated partitions. NULL or ""
// stands for the default partition.
bool slurm_node_is_in(const json_t *row, const char *partitions);

bool slurm_requeue(const char *id, GError **error);
// Makes a pending job require these nodes.
void slurm_pin(const char *id, const char *nodes);
void slurm_cancel(const char *id);
