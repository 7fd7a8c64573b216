// How the jobs of a submission stand, from its folder and Slurm's queue.
#pragma once

#include "base/exit_status.h"
#include "slurm/submission.h"

typedef enum {
    JOB_NOT_SENT, // its node was down, or sbatch refused it
    JOB_PENDING,
    JOB_RUNNING,
    JOB_NEVER_RAN,
    JOB_UNFINISHED,
    JOB_FINISHED,
} JobState;

extern const char *const job_state_names[];

typedef struct {
    JobState state;
    ExitStatus status; // what it gives `submit`, as things stand
    char slurm_job_id[24];
    char detail[1024];
} JobStatus;

// `queue` is from slurm_queue(). If that is NULL, a job is taken to be alive until it says
// otherwise.
JobStatus job_status(const Submission *submission, int number, const json_t *queue);

static inline bool is_queued(const JobStatus *status) {
    return status->state == JOB_PENDING || status->state == JOB_RUNNING;
}

// A failure goes before an incomplete job.
static inline ExitStatus worse_status(ExitStatus a, ExitStatus b) {
    return a == EXIT_FAILED || b == EXIT_OK ? a : b;
}
