// Finds the installed files of jobs/: the ready-made jobs, and examples of other input files.
#pragma once

#include "base/error.h"

typedef struct {
    char *name; // the file's name without its extension
    char *folder, *path, *text;
    char *description; // one line
    char **scripts;    // the scripts that the job runs, which are in the same folder
    bool is_job;
} BuiltinJob;

void builtin_job_free(BuiltinJob *builtin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuiltinJob, builtin_job_free)

// Returns the jobs and then the examples, each sorted by name.
GPtrArray *builtin_job_list(GError **error);

// Finds a job or example. `name` may include the extension. An unknown name is ERROR_INPUT, and the
// error suggests the nearest name.
BuiltinJob *builtin_job_find(const char *name, GError **error);

// Returns the ready-made job that a command's operand names. Returns NULL if there is none, or if
// the operand is a file.
BuiltinJob *builtin_job_for(const char *operand);

// Adds a hint to the error for an operand that could not be read, if the operand looks like the
// name of a ready-made job.
void suggest_builtin_job_for(const char *operand, GError **error);

// Returns the job's text, with the paths of its scripts rewritten to point into `folder`.
char *builtin_job_text(const BuiltinJob *builtin, const char *folder);
