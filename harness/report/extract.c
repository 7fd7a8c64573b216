#include "report/extract.h"

#include "base/files.h"
#include "report/filter.h"

extern const EmbeddedFile schema_extract[];

// A table is made after those that it refers to, so one pass in that order leaves no orphan.
static bool delete_orphans(Database *database, GError **error) {
    return database_run_generated(
        database,
        "SELECT printf('DELETE FROM main.\"%w\" WHERE \"%w\" IS NOT NULL AND \"%w\" NOT IN"
        " (SELECT rowid FROM main.\"%w\")', name, link.\"from\", link.\"from\", link.\"table\") AS "
        "sql"
        " FROM main.sqlite_master, pragma_foreign_key_list(name, 'main') AS link"
        " WHERE type = 'table' ORDER BY sqlite_master.rowid",
        error);
}

bool extract_selection(const Selection *selection, GError **error) {
    Database *database = selection->database;
    g_auto(Filter) filter = {0};
    if (!filter_read(selection, NULL, &filter, error))
        return false;
    g_autoptr(json_t) request = json_pack("{sb}", "has_places", filter_has_places(&filter));
    return database_script(database,
                           "PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF; PRAGMA "
                           "secure_delete = OFF; PRAGMA cache_size = -65536; BEGIN",
                           error) &&
           selection_apply(selection, NULL, error) &&
           database_run(database,
                        "CREATE TEMP TABLE extract_request AS SELECT :has_places AS has_places",
                        request, NULL, error) &&
           database_script(database, schema_extract[0].text, error) &&
           delete_orphans(database, error) && database_script(database, "COMMIT", error);
}
