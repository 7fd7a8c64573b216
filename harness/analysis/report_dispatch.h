// What `gpuvet report` can answer: a report, or `cost` or `check` with --param for their options.
#pragma once

#include "report/report.h"
#include "report/selection.h"

// What `gpuvet report` was asked, apart from the report's name.
typedef struct {
    Selection selection;
    char *const *params; // each is KEY=VALUE; NULL or NULL-terminated
    const char *section; // NULL for the format's default
    Output *output;
} ReportRequest;

Report *report_dispatch_load(const char *name, GError **error);

// The keys of --param that it takes, NULL-terminated.
char **report_dispatch_param_names(const Report *report);

// The value of the last KEY=VALUE with that key, or NULL.
const char *param_value(char *const *params, const char *key);

// Those of the KEY=VALUE whose keys are, or are not, among `keys`. Only the array is the caller's.
char **params_among(char *const *params, const char *const *keys, bool among);

// Answers it for the selection, whatever was asked of the connection before. Several that have the
// same selection are faster with `is_one_of_many`.
bool report_dispatch_run(const Report *report, const ReportRequest *request, bool is_one_of_many,
                         GError **error);
