// Updates a database by changing a copy and renaming the copy into place. The database file never
// has a journal this way, so even a reader that cannot see locks finds it consistent and cannot
// harm it.
#pragma once

#include "store/migrate.h"

typedef bool (*UpdateFn)(Database *copy, void *context, GError **error);

// Calls `update` on a copy of the database, which is created if it does not exist. If `wait` is
// false and another writer holds the lock, does nothing and succeeds. On error, the file is
// unchanged.
bool database_update_atomic(const char *path, bool wait, UpdateFn update, void *context,
                            GError **error);

// Replaces the file `to` with a copy of the database. No other process may be writing `to`.
bool database_publish(const char *path, const char *to, GError **error);
