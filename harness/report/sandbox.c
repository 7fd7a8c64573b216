#include "report/sandbox.h"

#include "base/input.h"
#include "base/text.h"
#include "report/message.h"

#include <string.h>

static int authorize(void *context G_GNUC_UNUSED, int action, const char *first, const char *second,
                     const char *schema, const char *trigger G_GNUC_UNUSED) {
    static const char *const reading_pragmas[] = {
        "table_info",       "table_xinfo",       "table_list",      "index_list",  "index_info",
        "foreign_key_list", "foreign_key_check", "integrity_check", "quick_check", NULL};
    static const char *const settings[] = {"user_version", "application_id", "journal_mode",
                                           "page_count",   "page_size",      NULL};
    static const char *const unsafe_functions[] = {"load_extension", "fts3_tokenizer", NULL};
    bool allowed = false;
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
        allowed = true;
        break;
    case SQLITE_FUNCTION:
        allowed = name_index(unsafe_functions, second) < 0;
        break;
    case SQLITE_PRAGMA:
        allowed = name_index(reading_pragmas, first) >= 0 ||
                  (!second && name_index(settings, first) >= 0);
        break;
    case SQLITE_UPDATE: // SQLite asks for this when it first meets json_each, and never does it
        allowed = g_str_equal(first, "sqlite_master") || g_strcmp0(schema, "temp") == 0;
        break;
    default:
        allowed = g_strcmp0(schema, "temp") == 0 && action != SQLITE_CREATE_VTABLE;
    }
    return allowed ? SQLITE_OK : SQLITE_DENY;
}

bool sandbox_enter(Database *database, GError **error) {
    // Reports sort and keep up to a row for each result.
    if (!database_script(
            database,
            "PRAGMA cache_size = -32768; PRAGMA temp.cache_size = -131072; PRAGMA threads = 2",
            error))
        return false;
    sqlite3_limit(database->handle, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    // Or a misspelt "column" would quietly become a string.
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_set_authorizer(database->handle, authorize, NULL);
    return true;
}

bool sandbox_clear(Database *database, GError **error) {
    return database_run_generated(
        database,
        "SELECT printf('DROP %s temp.\"%w\"', type, name) AS sql "
        "FROM sqlite_temp_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' "
        "AND name NOT GLOB 'kept_*'",
        error);
}

const char *skip_comments(const char *text) {
    for (text += strspn(text, " \t\r\n"); g_str_has_prefix(text, "--");
         text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\n");
    return text;
}

static FileLocation location_in(const Script *script, const char *place) {
    const size_t offset = (size_t)(place - script->text);
    return script->file
               ? expanded_sql_location(script->file, offset)
               : location_of_byte((FileLocation){script->source, 1, 1}, script->text, offset);
}

static FileLocation location_of_statement(const Script *script) {
    return location_in(script, skip_comments(script->start));
}

static FileLocation location_of_error(const Script *script) {
#if SQLITE_VERSION_NUMBER >= 3038000
    const int offset = sqlite3_error_offset(script->database->handle);
    if (offset >= 0 && (size_t)offset <= strlen(script->start))
        return location_in(script, script->start + offset);
#endif
    return location_of_statement(script);
}

static bool script_fail(const Script *script, GError **error) {
    sqlite3 *handle = script->database->handle;
    const int code = sqlite3_errcode(handle);
    const char *message = sqlite3_errmsg(handle);
    const bool is_write = code == SQLITE_AUTH || code == SQLITE_READONLY;
    if (!is_write && code != SQLITE_ERROR && code != SQLITE_CONSTRAINT && code != SQLITE_MISMATCH)
        return database_fail(script->database, error);
    return FAIL_AT(error, location_of_error(script), "%s",
                   is_write ? "SQL here is read-only: it cannot change the database or write a file"
                            : message);
}

bool script_next(Script *script, sqlite3_stmt **statement, GError **error) {
    *statement = NULL;
    if (!script->rest)
        script->rest = script->text;
    while (!*statement && *script->rest) {
        script->start = script->rest;
        if (sqlite3_prepare_v2(script->database->handle, script->start, -1, statement,
                               &script->rest) != SQLITE_OK)
            return script_fail(script, error);
    }
    return true;
}

// Returns the current row. `is_message` says for each column whether its cells are rendered.
static json_t *read_row(sqlite3_stmt *statement, const bool *is_message, GError **error) {
    g_autoptr(json_t) row = json_array();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        g_autoptr(json_t) cell = column_json(statement, i);
        json_t *shown = is_message[i] ? message_render(cell, error) : g_steal_pointer(&cell);
        if (!shown)
            return NULL;
        json_array_append_new(row, shown);
    }
    return g_steal_pointer(&row);
}

static bool send_rows(const Script *script, sqlite3_stmt *statement, const Section *section,
                      Output *output, GError **error) {
    g_autofree bool *is_message = g_new0(bool, (size_t)sqlite3_column_count(statement));
    for (const char *const *name = section->messages; name && *name; name++) {
        const int column = name_find("column to render", section->columns, *name, error);
        if (column < 0)
            return error_add_location(location_of_statement(script), error);
        is_message[column] = true;
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        json_t *row = read_row(statement, is_message, error);
        if (!row)
            return error_add_location(location_of_statement(script), error);
        output_row(output, row);
    }
    return status == SQLITE_DONE || script_fail(script, error);
}

bool script_execute(const Script *script, sqlite3_stmt *statement, const Section *section,
                    Output *output, GError **error) {
    if (!section) {
        const int status = sqlite3_step(statement);
        return status == SQLITE_DONE || status == SQLITE_ROW || script_fail(script, error);
    }
    const int count = sqlite3_column_count(statement);
    g_auto(GStrv) columns = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        columns[i] = g_strdup(sqlite3_column_name(statement, i));
    // A query's author need not know that names decide formats. So a computed column has a format
    // only if its whole name asks for one: `seconds` does, and `bytes_over_seconds` does not.
    g_autofree const char **format_keys = g_new0(const char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        const bool is_stored = sqlite3_column_decltype(statement, i) != NULL;
        format_keys[i] = section->name || is_stored || !strchr(columns[i], '_') ? columns[i] : "";
    }
    g_autofree char *sql = g_strndup(script->start, (size_t)(script->rest - script->start));
    Section whole = *section;
    whole.columns = (const char *const *)columns;
    whole.format_keys = format_keys;
    whole.sql = sql;
    output_begin(output, &whole);
    const bool sent = send_rows(script, statement, &whole, output, error);
    output_end(output);
    return sent;
}

json_t *script_select(Script *script, GError **error) {
    g_autoptr(sqlite3_stmt) statement = NULL;
    while (!statement || sqlite3_column_count(statement) == 0) {
        if (statement && !script_execute(script, statement, NULL, NULL, error))
            return NULL;
        sqlite3_finalize(statement);
        if (!script_next(script, &statement, error))
            return NULL;
        if (!statement) {
            FAIL(error, ERROR_FAILED, "%s lacks a SELECT", script->source);
            return NULL;
        }
    }
    g_autoptr(json_t) rows = json_array();
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        json_t *row = json_object();
        for (int i = 0; i < sqlite3_column_count(statement); i++)
            json_put(row, sqlite3_column_name(statement, i), column_json(statement, i));
        json_array_append_new(rows, row);
    }
    return status == SQLITE_DONE || script_fail(script, error) ? g_steal_pointer(&rows) : NULL;
}

bool sandbox_query(Database *database, const char *sql, Output *output, GError **error) {
    Script script = {.database = database, .source = "query", .text = sql};
    for (bool answered = false;;) {
        g_autoptr(sqlite3_stmt) statement = NULL;
        if (!script_next(&script, &statement, error))
            return false;
        if (!statement)
            return answered || FAIL(error, ERROR_INPUT, "the SQL has no SELECT");
        const bool has_rows = sqlite3_column_count(statement) > 0;
        if (has_rows && answered)
            return FAIL(error, ERROR_INPUT, "a query has one SELECT; put several in a report file");
        answered |= has_rows;
        if (!script_execute(&script, statement, has_rows ? &(Section){0} : NULL, output, error))
            return false;
    }
}
