// A gpuvet database: opening one, bringing it up to date, and running SQL on it.
#pragma once

#include "base/files.h"
#include "base/json.h"

#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

typedef struct {
    sqlite3 *handle;
    char *path;
    GHashTable *statements; // prepared, by the address of their text
} Database;

typedef enum {
    DATABASE_READ,  // never creates or migrates the file
    DATABASE_WRITE, // does both as needed
} DatabaseMode;

// The format is the number of migrations applied.
extern const EmbeddedFile schema_migrations[];

// A file that is not gpuvet's, or is a newer gpuvet's, is ERROR_INPUT and is left untouched.
Database *database_open(const char *path, DatabaseMode mode, const EmbeddedFile *migrations,
                        GError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

// Does the file start as every SQLite database does?
bool is_sqlite_file(const char *path);

// Sets the error from SQLite's last, and is false.
bool database_fail(const Database *database, GError **error);

bool database_script(Database *database, const char *sql, GError **error);

// Runs one statement, whose text must be a constant. Each :name takes the member of that name from
// `values`, an array or object as JSON text. `first`, if not NULL, gets the first value returned.
bool database_run(Database *database, const char *sql, const json_t *values, int64_t *first,
                  GError **error);

// The same for an INSERT: `row` gets the new row's id.
bool database_insert(Database *database, const char *sql, const json_t *values, int64_t *row,
                     GError **error);

int bind_json(sqlite3_stmt *statement, int index, const json_t *value);

bool database_begin(Database *database, GError **error);

// Commits if `succeeded`; otherwise, or if that fails, rolls back and is false.
bool database_end(Database *database, bool succeeded, GError **error);
