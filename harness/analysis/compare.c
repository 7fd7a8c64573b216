#include "analysis/compare.h"

#include "report/report.h"
#include "report/sandbox.h"

static bool add_side(const Selection *selection, const Report *inventory, const char *side,
                     const char *terms, GError **error) {
    g_autoptr(json_t) values = json_pack("{ss so}", "side", side, "name", json_text(terms));
    Database *database = selection->database;
    if (!selection_apply(selection, terms, error) || !selection_store_facts(selection, error) ||
        !database_run(database, "INSERT INTO temp.kept_side VALUES (:side, :name)", values, NULL,
                      error))
        return false;
    Script script = script_of_file(database, inventory->path, inventory->sql);
    g_autoptr(json_t) results = script_select(&script, error);
    return results && sandbox_clear(database, error) &&
           (json_array_size(results) > 0 ||
            FAIL(error, ERROR_INPUT, "%.80s selects no result; `gpuvet report runs` lists the runs",
                 terms));
}

bool compare_prepare(const Selection *selection, const char *a, const char *b, GError **error) {
    g_autoptr(Report) inventory = report_of_command("compare_side", error);
    return inventory &&
           database_script(selection->database, "CREATE TEMP TABLE kept_side (side, name)",
                           error) &&
           add_side(selection, inventory, "a", a, error) &&
           add_side(selection, inventory, "b", b, error);
}
