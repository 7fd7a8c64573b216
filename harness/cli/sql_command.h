// Runs the commands whose output comes from an SQL file in scripts/commands, such as `cost` and
// `check`.
#pragma once

#include "cli/options.h"
#include "report/selection.h"

// Fills the command's temporary tables, and returns the name of the SQL file that reads them.
// Returns NULL on error. The selection is not yet applied: that follows, as the SQL file needs it.
typedef const char *(*PrepareFn)(const Selection *selection, const Arguments *arguments,
                                 GError **error);

// Calls `prepare`, runs the SQL file and prints its rows. The exit status is the value that the SQL
// leaves in the table `exit_status`. With `needs_no_results`, a missing database is treated as an
// empty one.
ExitStatus run_sql_command(const Arguments *arguments, PrepareFn prepare, bool needs_no_results,
                           GError **error);
