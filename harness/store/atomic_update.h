// Changing a database by way of a copy, which is renamed into place when it is finished. The file
// never has a journal then, so even a reader that sees no locks finds it whole and cannot harm it.
#pragma once

#include "store/migrate.h"

typedef bool (*UpdateFn)(Database *copy, void *context, GError **error);

// Creates the file if need be. Unless `wait`, it does nothing if it is another writer's turn.
// On error, the file stays as it was.
bool database_update_atomic(const char *path, bool wait, UpdateFn update, void *context,
                            GError **error);

// Puts a copy of the database in the place of `to`, which nobody else may write.
bool database_publish(const char *path, const char *to, GError **error);
