// Runs whatever `gpuvet report` names: a report, or the command `cost` or `check`, whose options
// then come from --param.
#pragma once

#include "report/report.h"
#include "report/selection.h"

// The options of `gpuvet report`, apart from the report's name.
typedef struct {
    Selection selection;
    char *const *params; // each is KEY=VALUE; NULL or NULL-terminated
    const char *section; // NULL for the format's default
    Output *output;
    Gate *gate; // gets each report's exit status; NULL without --gate
} ReportRequest;

Report *report_dispatch_load(const char *name, GError **error);

// Returns the --param keys that the report accepts. The list ends with NULL.
char **report_dispatch_param_names(const Report *report);

// Returns true if the report reads its parameter `work` as --work is read.
bool report_dispatch_takes_work(const Report *report);

// Returns the value of the last KEY=VALUE with this key, or NULL.
const char *param_value(char *const *params, const char *key);

// Returns the `params` whose keys are in `keys` or, if `among` is false, the others. The caller
// frees the array but not its strings.
char **params_among(char *const *params, const char *const *keys, bool among);

// Returns the names of the reports that set an exit status, joined by commas.
char *report_dispatch_gated_names(void);

// Runs the report on the request's selection, after dropping the temporary tables of earlier
// reports.
bool report_dispatch_run(const Report *report, const ReportRequest *request, GError **error);
