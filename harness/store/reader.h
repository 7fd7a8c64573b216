// Reading a database that others may be writing, perhaps where SQLite's locks do not reach.
#pragma once

#include "store/migrate.h"

// Sees one state of the database, inside a transaction. It may be called a second time, and must
// then start afresh.
typedef bool (*DatabaseReadFn)(Database *database, void *context, GError **error);

// Never creates or migrates the file: an older one is migrated as a private copy.
bool database_read(const char *path, const EmbeddedFile *migrations, DatabaseReadFn reader,
                   void *context, GError **error);

// A migrated copy that vanishes when it is closed; an empty database if `original` is NULL.
Database *database_private_copy(Database *original, const EmbeddedFile *migrations, GError **error);
