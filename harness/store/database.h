// A connection to a gpuvet database, and running SQL on it. Connections come from one of the three
// ways to use a file: reader.h, writer.h and revision.h.
#pragma once

#include "base/json.h"

#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

// SQL for the present, as the database writes times.
#define NOW "strftime('%Y-%m-%dT%H:%M:%fZ', 'now')"

typedef struct {
    sqlite3 *handle;
    char *path;             // as the user knows it, for messages
    GHashTable *statements; // prepared, by the address of their text
    double busy_since;
} Database;

// `file` is NULL for a private database that vanishes when closed.
Database *database_connect(const char *path, const char *file, int flags, GError **error);
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

// Sets the error from SQLite's last, and is false.
bool database_fail(const Database *database, GError **error);

bool database_script(Database *database, const char *sql, GError **error);

// The statement for `sql`, which must be a constant, ready to step; the caller resets it. Each
// :name takes the member of that name from `values`, an array or object as JSON text.
sqlite3_stmt *database_prepare(Database *database, const char *sql, const json_t *values,
                               GError **error);

// Runs such a statement. `first`, if not NULL, gets the first value returned, or 0.
bool database_run(Database *database, const char *sql, const json_t *values, int64_t *first,
                  GError **error);

// The same for an INSERT: `row` gets the new row's id.
bool database_insert(Database *database, const char *sql, const json_t *values, int64_t *row,
                     GError **error);

// The same for a SELECT of few rows: an array with an object for each, without its NULLs.
json_t *database_select(Database *database, const char *sql, const json_t *values, GError **error);

int bind_json(sqlite3_stmt *statement, int index, const json_t *value);
json_t *column_json(sqlite3_stmt *statement, int column);

bool database_begin(Database *database, GError **error);

// Commits if `succeeded`; otherwise, or if that fails, rolls back and is false.
bool database_end(Database *database, bool succeeded, GError **error);

// Replaces the schema of that name in `to` with all of `from`.
bool database_copy(Database *from, Database *to, const char *schema, GError **error);
