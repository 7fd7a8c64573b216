// The files of jobs/, as they are installed: ready-made jobs, and examples of other input.
#pragma once

#include "base/error.h"

typedef struct {
    char *name; // the file's, without its extension
    char *folder, *path, *text;
    char *description; // one line
    char **scripts;    // the names of the files beside it that a job starts
    bool is_job;
} BuiltinJob;

void builtin_job_free(BuiltinJob *builtin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuiltinJob, builtin_job_free)

// The jobs and then the examples, each in the order of their names.
GPtrArray *builtin_job_list(GError **error);

// `name` may have its extension. An unknown one is ERROR_INPUT, with the nearest.
BuiltinJob *builtin_job_find(const char *name, GError **error);

// The job that a command's operand names, unless that is a file; or else NULL.
BuiltinJob *builtin_job_for(const char *operand);

// Adds to the error of an operand that could not be read, if it looks like a job's name.
void suggest_builtin_job_for(const char *operand, GError **error);

// Its text, for scripts that are in this folder.
char *builtin_job_text(const BuiltinJob *builtin, const char *folder);
