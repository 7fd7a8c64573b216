// Writes what a scenario's buyer would have: the database, the job, the order and the quotes.
#pragma once

#include "scenario.h"

// The order's minimum rates, and the gate of `compare`, as a share of a sound card's rates.
#define LEAST_SHARE 0.9
enum { MAX_AGE_DAYS = 30 };

// Writes gpuvet.db, main.yaml and order.yaml into the current folder.
bool write_files(Scenario *scenario, const char *gpuvet, GError **error);
