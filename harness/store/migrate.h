// Telling gpuvet's files from others, and bringing them up to date.
#pragma once

#include "base/files.h"
#include "store/database.h"

// A file's format is the number of these that it has had.
extern const EmbeddedFile schema_migrations[];

// Does the file start as every SQLite database does?
bool is_sqlite_file(const char *path);

// Refuses a file that is not gpuvet's, or is a newer gpuvet's, as ERROR_INPUT, without touching it.
// For a writer it may also be missing or empty, and must not be read-only.
bool schema_check(const char *path, bool for_writing, const EmbeddedFile *migrations,
                  GError **error);

bool schema_is_current(Database *database, const EmbeddedFile *migrations, bool *current,
                       GError **error);

// All or nothing.
bool schema_migrate(Database *database, const EmbeddedFile *migrations, GError **error);
