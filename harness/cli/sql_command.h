// What the commands have in common that answer with a file of scripts/commands.
#pragma once

#include "cli/options.h"
#include "report/selection.h"

// Fills the temporary tables, and gives the name of the file that reads them; or NULL.
typedef const char *(*PrepareFn)(const Selection *selection, const Arguments *arguments,
                                 GError **error);

// The status is what the file leaves in its table `exit_status`. A command that `needs_no_results`
// works on an empty database if there is none.
ExitStatus run_sql_command(const Arguments *arguments, PrepareFn prepare, bool needs_no_results,
                           GError **error);
