// Supervises `gpuvet run` from inside a submitted Slurm job.
#pragma once

#include "slurm/job_state.h"

// Runs the NULL-terminated command `launch`, with --resume if the job has run before. Publishes
// results while it runs, forwards signals, merges at the end, and requeues the job if the run was
// interrupted.
ExitStatus supervise(const Submission *submission, int number, const char *const *launch,
                     GError **error);
