// Recognises gpuvet's database files, and migrates them to the current format.
#pragma once

#include "base/files.h"
#include "store/database.h"

// The migrations, in order. A file's format is the number of migrations that it has had.
extern const EmbeddedFile schema_migrations[];

// Returns true if the file starts with SQLite's header.
bool is_sqlite_file(const char *path);

// Fails with ERROR_INPUT if the file is not gpuvet's or is from a newer gpuvet. The file is not
// changed. With `for_writing`, the file may be missing or empty, and must not be read-only.
bool schema_check(const char *path, bool for_writing, const EmbeddedFile *migrations,
                  GError **error);

bool schema_is_current(Database *database, const EmbeddedFile *migrations, bool *current,
                       GError **error);

// Applies the missing migrations in one transaction.
bool schema_migrate(Database *database, const EmbeddedFile *migrations, GError **error);
