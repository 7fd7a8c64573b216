// Prints the main figures of a run that has ended, and what to do next.
#pragma once

#include "cli/options.h"

// Prints the brief of `report summary` for the run, if the command's output is a table on standard
// output. The run's results are safe by now, so a failure here is only a notice.
void print_run_brief(const Arguments *arguments, const char *run_id);
