// The files of jobs/, as they are installed: ready-made jobs, and examples of other input.
#pragma once

#include "base/error.h"

typedef struct {
    char *name; // the file's, without its extension
    char *folder, *path, *text;
    char *description; // one line
    char **scripts;    // the names of the files beside it that a job starts
    bool is_job;
} ReadyMade;

void ready_made_free(ReadyMade *ready);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReadyMade, ready_made_free)

// The jobs and then the examples, each in the order of their names.
GPtrArray *ready_made_list(GError **error);

// `name` may have its extension. An unknown one is ERROR_INPUT, with the nearest.
ReadyMade *ready_made_find(const char *name, GError **error);

// The job that a command's operand names, unless that is a file; or else NULL.
ReadyMade *ready_made_job(const char *operand);

// Adds to the error of an operand that could not be read, if it looks like a job's name.
void suggest_ready_made_job(const char *operand, GError **error);

// Its text, for scripts that are in this folder.
char *ready_made_text(const ReadyMade *ready, const char *folder);
