#include "analysis/side.h"

#include "report/report.h"
#include "report/sandbox.h"

bool side_add(const Selection *selection, const char *side, const char *terms, bool *has_results,
              GError **error) {
    Database *database = selection->database;
    g_autoptr(json_t) values =
        json_pack("{so so}", "side", json_text(side), "terms", json_text(terms ? terms : ""));
    g_autoptr(Report) sql = report_of_command("side", error);
    if (!sql || !selection_apply(selection, terms, error) ||
        !selection_store_facts(selection, error) ||
        !database_script(database, "CREATE TEMP TABLE IF NOT EXISTS kept_side (side, terms)",
                         error) ||
        !database_run(database, "INSERT INTO temp.kept_side VALUES (:side, :terms)", values, NULL,
                      error))
        return false;
    Script script = script_of_file(database, sql->path, sql->sql);
    g_autoptr(json_t) results = script_select(&script, error);
    if (has_results)
        *has_results = json_array_size(results) > 0;
    return results && sandbox_clear(database, error);
}
