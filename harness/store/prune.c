#include "store/prune.h"

#include "base/files.h"

extern const EmbeddedFile schema_prune[];

#define FILE_BYTES "(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size)"

// A copy that fails is thrown away, so it needs no journal, which would hold most of the file.
// VACUUM keeps each INTEGER PRIMARY KEY, on which a run that is writing relies.
json_t *prune_before(Database *copy, const char *until, GError **error) {
    g_autoptr(json_t) request = json_pack("{ss}", "until", until);
    if (!database_run(copy,
                      "CREATE TEMP TABLE prune_request AS SELECT :until AS until, " FILE_BYTES
                      " AS old_bytes",
                      request, NULL, error) ||
        !database_script(copy, "PRAGMA journal_mode = OFF", error) ||
        !database_script(copy, schema_prune[0].text, error) ||
        !database_script(copy, "VACUUM", error))
        return NULL;
    g_autoptr(json_t) rows = database_select(
        copy, "SELECT pruned.*, old_bytes, " FILE_BYTES " AS new_bytes FROM pruned, prune_request",
        NULL, error);
    return json_incref(json_array_get(rows, 0));
}
