// The start of a run: what is recorded, and said, before the first case.
#pragma once

#include "run/turn.h"

// Commits the run, its hosts, devices and problems, and gives each assignment its row.
// `remarks` is an array of Remark.
bool open_run(const Schedule *schedule, const GArray *remarks, const char *run_id,
              Database *database, int64_t *row, GError **error);
