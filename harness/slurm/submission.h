// A submission is a folder beside the database, DB.jobs/ID, which all its jobs can reach:
//
//   submission.json   its Slurm jobs, numbered from 1
//   job/              the copy of the job file
//   N.sbatch, N.log   a job's script, and its output
//   N.sent            its Slurm id, or why it has none
//   N.live            the job's own database, which no other node opens while the job runs
//   N.db              a consistent copy of N.live, replaced atomically from time to time
//   N.ended           how the job ended, unless it was killed before it could write this
//
// Number 0 is the job that collects the others.
#pragma once

#include "spec/job.h"

enum { COLLECTOR = 0 };

typedef struct {
    char id[37];
    char *database, *folder; // absolute
    // "job", "tags", "submitted", "requeues", "retry_failed", "sbatch" (options), and "jobs": each
    // with "label", "node", "partition" and "nodes"
    json_t *record;
} Submission;

// Creates a submission in memory only.
Submission *submission_new(const char *database);

// Finds the submission whose id starts with `prefix`. An empty prefix finds the newest submission,
// limited to those of `job_name` unless that is NULL.
Submission *submission_find(const char *database, const char *prefix, const char *job_name,
                            GError **error);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)

bool submission_save(const Submission *submission, GError **error);

static inline int submission_size(const Submission *submission) {
    return (int)json_array_size(json_object_get(submission->record, "jobs"));
}

static inline const json_t *submission_job(const Submission *submission, int number) {
    return json_array_get(json_object_get(submission->record, "jobs"), (size_t)number - 1);
}

char *submission_file(const Submission *submission, int number, const char *extension);
char *submission_job_copy(const Submission *submission, const Job *job);

// These functions read and write N.sent and N.ended, which are JSON objects. Reading returns NULL
// if the file is missing. Writing takes ownership of `note`.
json_t *submission_note(const Submission *submission, int number, const char *extension);
bool submission_write_note(const Submission *submission, int number, const char *extension,
                           json_t *note, GError **error);

// Writes the file atomically, creating its folder if needed.
bool write_whole_file(const char *path, const char *text, GError **error);
