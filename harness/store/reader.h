// Reads a database that other processes may be writing, even on a file system where SQLite's locks
// do not work. The file is read in place and without locks. If it changes meanwhile, the reading
// starts again on a private snapshot, so a writer waits at most for the time that one copy takes.
#pragma once

#include "store/migrate.h"

// A reader sees one consistent state of the database, inside a transaction. It is called a second
// time if the file changed meanwhile, and must then start afresh.
typedef bool (*DatabaseReadFn)(Database *database, void *context, GError **error);

// Calls `reader` on the database. The file is never created or migrated: an older format is
// migrated in a private copy.
bool database_read(const char *path, const EmbeddedFile *migrations, DatabaseReadFn reader,
                   void *context, GError **error);

// Returns a migrated copy that vanishes when it is closed, or an empty database if `original` is
// NULL.
Database *database_private_copy(Database *original, const EmbeddedFile *migrations, GError **error);
