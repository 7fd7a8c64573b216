// Flags the imported figures that are past the limits of their GPU model's data sheet.
#pragma once

#include "store/database.h"

// Sets or clears the flag above_limit on the results of the imported run with this UUID, or of all
// imported runs if `run` is NULL. Call it whenever a device's GPU model or its data sheet changes.
bool imported_limits_flag(Database *database, const char *run, GError **error);
