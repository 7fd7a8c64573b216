// Slurm's own commands, run without a shell. An error has what the command printed.
#pragma once

#include "base/json.h"

bool slurm_is_installed(void);

// Does `srun --mpi=list` offer PMIx?
bool slurm_offers_pmix(void);

// `options` is an array of texts. Returns the job's id.
char *slurm_submit(const char *script, const char *log, const json_t *options, GError **error);

// This user's jobs that Slurm still remembers: by id, their "state", "reason" and "live".
json_t *slurm_queue(GError **error);

// A row for each node and partition: "node", "partition", "features", "is_default", and "trouble"
// if the node takes no jobs.
json_t *slurm_nodes(GError **error);

bool slurm_requeue(const char *id, GError **error);
void slurm_pin(const char *id, const char *nodes);
void slurm_cancel(const char *id);
