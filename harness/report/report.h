// Loads and runs reports. A report is an SQL file whose comments name its sections;
// docs/writing-reports.md describes the format.
#pragma once

#include "base/exit_status.h"
#include "report/output.h"
#include "report/rules.h"
#include "report/selection.h"

typedef struct {
    char *name; // of a shipped report or a command; NULL for a user's file
    char *path;
    ExpandedSql *sql;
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

// Returns the comment on the report's first line, which is the question that it answers.
char *report_description(const Report *report);

// Returns the names of the parameters that the report's SQL uses. The list ends with NULL.
char **report_param_names(const Report *report);

// Returns the position in `names` of the key of a --param KEY=VALUE, or -1 with ERROR_INPUT.
int report_param_find(const char *const *names, const char *param, GError **error);

// Returns true if the report has the line "-- needs: WHAT".
bool report_needs(const Report *report, const char *what);

// Applies the selection in the way that the report needs: with the facts, or without.
bool report_select(const Report *report, const Selection *selection, GError **error);

// Runs the report, and sends its rows to `output`. `params` is NULL or a NULL-terminated list of
// KEY=VALUE. If `section` is NULL, CSV gets the first section that is not the verdict, and the
// other formats get all sections. But if the report has a brief, the table format gets only that,
// unless the output shows all. On a page, the report becomes one PageSection, with its charts.
bool report_run(const Report *report, Database *database, const char *const *params,
                const char *section, Output *output, GError **error);

// What the reports that have run say the exit status should be.
typedef struct {
    bool is_set; // by at least one report
    ExitStatus status;
} Gate;

// Makes the gate's status the worse of its own and `status`: 1 before 3 before 0.
void gate_add(Gate *gate, ExitStatus status);

// Adds the status that the report has left in its temporary table `exit_status`, if it has one.
bool gate_add_report(Gate *gate, const Report *report, Database *database, GError **error);
