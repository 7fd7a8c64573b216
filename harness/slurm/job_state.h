// Works out the state of a submission's jobs from its folder and Slurm's queue.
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
    ExitStatus status; // the job's present contribution to the exit status of `submit`
    char slurm_job_id[24];
    char detail[1024];
} JobStatus;

// `queue` comes from slurm_queue(). If it is NULL, a job counts as alive until it records its end.
JobStatus job_status(const Submission *submission, int number, const json_t *queue);

static inline bool is_queued(const JobStatus *status) {
    return status->state == JOB_PENDING || status->state == JOB_RUNNING;
}
