// Loads and runs reports. A report is an SQL file whose comments name its sections; docs/reports.md
// describes the format.
#pragma once

#include "report/output.h"
#include "store/database.h"

typedef struct {
    char *name; // of a shipped report or a command; NULL for a user's file
    char *path;
    char *text;
    // A command's CSV and JSON hold only the main table; the verdict goes to standard error.
    bool belongs_to_command;
} Report;

// Loads a report. `name` is the name of a shipped report, or the path of an SQL file.
Report *report_load(const char *name, GError **error);

// Loads scripts/commands/NAME.sql, which produces the output of a command such as `cost`.
Report *report_of_command(const char *name, GError **error);

void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

// Returns the sorted names of the shipped reports. The list ends with NULL.
char **report_names(void);

// Returns the comment on the report's first line.
char *report_description(const Report *report);

// Returns the names of the parameters that the report's SQL uses. The list ends with NULL.
char **report_param_names(const Report *report);

// Runs the report, and sends its rows to `output`. `params` is NULL or a NULL-terminated list of
// KEY=VALUE. If `section` is NULL, CSV gets the first section that is not the verdict, and the
// other formats get all sections. On a page, the report becomes one PageSection, with the charts of
// scripts/charts/NAME.sql.
bool report_run(const Report *report, Database *database, const char *const *params,
                const char *section, Output *output, GError **error);
