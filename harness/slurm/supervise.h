// What a submitted job does around its run.
#pragma once

#include "slurm/job_state.h"

// Runs the NULL-terminated `launch`, with --resume if the job has run before. Shows its progress,
// passes a signal on, merges at the end, and requeues the job if the run was interrupted.
ExitStatus supervise(const Submission *submission, int number, const char *const *launch,
                     GError **error);
