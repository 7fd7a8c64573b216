// Reads a tender's file of weights, which has a line for each workload in the terms of --work.
#pragma once

#include "store/database.h"

// Fills the temporary table `workload_weight`. Each line must name one workload of the temporary
// table `sent_workload`, and no other line the same.
bool tender_weights_fill(Database *database, const char *path, GError **error);
