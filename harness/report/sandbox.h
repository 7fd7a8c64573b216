// Runs users' SQL in a sandbox, where it can read the database and create temporary tables, but
// cannot write to any file.
#pragma once

#include "report/output.h"
#include "report/rules.h"
#include "store/database.h"

// Puts the connection in the sandbox. The database must be open for reading only.
bool sandbox_enter(Database *database, GError **error);

// Drops every temporary table and view, including a selection's views, except those named kept_*.
bool sandbox_clear(Database *database, GError **error);

typedef struct {
    Database *database;
    const char *source; // for messages
    const char *text;
    const ExpandedSql *file; // where the text came from, or NULL
    // The current statement, with the comments before it, runs from `start` to `rest`.
    const char *start, *rest;
} Script;

static inline Script script_of_file(Database *database, const char *path, const ExpandedSql *file) {
    return (Script){.database = database, .source = path, .text = file->text, .file = file};
}

// Returns the first place in SQL that is neither white space nor a comment line.
const char *skip_comments(const char *text);

// Prepares the script's next statement. Sets `statement` to NULL at the end of the script.
bool script_next(Script *script, sqlite3_stmt **statement, GError **error);

// Runs the current statement. If `section` is not NULL, the rows go to the output as that section.
bool script_execute(const Script *script, sqlite3_stmt *statement, const Section *section,
                    Output *output, GError **error);

// Runs the script up to and including its next SELECT, and returns an object for each row.
json_t *script_select(Script *script, GError **error);

// Runs the SQL of `gpuvet query`: one statement that returns rows, and any number that do not, such
// as CREATE TEMP VIEW.
bool sandbox_query(Database *database, const char *sql, Output *output, GError **error);
