#include "store/database.h"

#include <string.h>

bool database_fail(const Database *database, GError **error) {
    const int code = sqlite3_errcode(database->handle);
    const int system_error = sqlite3_system_errno(database->handle);
    const char *cause = code == SQLITE_BUSY ? "another process has held it for a minute" : NULL;
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error)
        cause = g_strerror(system_error);
    return FAIL(error, code == SQLITE_CORRUPT || code == SQLITE_NOTADB ? ERROR_INPUT : ERROR_FAILED,
                "%s: %s%s%s", database->path, sqlite3_errmsg(database->handle), cause ? ": " : "",
                cause ? cause : "");
}

bool database_script(Database *database, const char *sql, GError **error) {
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(database, error);
}

int bind_json(sqlite3_stmt *statement, int index, const json_t *value) {
    if (json_is_string(value))
        return sqlite3_bind_text(statement, index, json_string_value(value), -1, SQLITE_TRANSIENT);
    if (json_is_integer(value))
        return sqlite3_bind_int64(statement, index, json_integer_value(value));
    if (json_is_real(value))
        return sqlite3_bind_double(statement, index, json_real_value(value));
    if (json_is_boolean(value))
        return sqlite3_bind_int(statement, index, json_is_true(value));
    if (json_is_array(value) || json_is_object(value))
        return sqlite3_bind_text(statement, index, json_to_line(value), -1, g_free);
    return sqlite3_bind_null(statement, index);
}

bool database_run(Database *database, const char *sql, const json_t *values, int64_t *first,
                  GError **error) {
    sqlite3_stmt *statement = g_hash_table_lookup(database->statements, sql);
    if (!statement) {
        if (sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK)
            return database_fail(database, error);
        g_hash_table_insert(database->statements, (char *)sql, statement);
    }
    int status = SQLITE_OK;
    for (int i = 1; status == SQLITE_OK && i <= sqlite3_bind_parameter_count(statement); i++)
        status = bind_json(statement, i,
                           json_object_get(values, sqlite3_bind_parameter_name(statement, i) + 1));
    if (status == SQLITE_OK)
        status = sqlite3_step(statement);
    if (first)
        *first = status == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    const bool ran =
        status == SQLITE_ROW || status == SQLITE_DONE || database_fail(database, error);
    sqlite3_reset(statement);
    return ran;
}

bool database_insert(Database *database, const char *sql, const json_t *values, int64_t *row,
                     GError **error) {
    const bool inserted = database_run(database, sql, values, NULL, error);
    *row = sqlite3_last_insert_rowid(database->handle);
    return inserted;
}

bool database_begin(Database *database, GError **error) {
    return database_run(database, "BEGIN IMMEDIATE", NULL, NULL, error);
}

bool database_end(Database *database, bool succeeded, GError **error) {
    if (succeeded && database_run(database, "COMMIT", NULL, NULL, error))
        return true;
    database_script(database, "ROLLBACK", NULL);
    return false;
}
