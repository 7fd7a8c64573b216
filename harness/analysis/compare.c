#include "analysis/compare.h"

static const char tables_sql[] =
    "CREATE TEMP TABLE sides (side, name);"
    "CREATE TEMP TABLE side_figure AS SELECT '' AS side, * FROM all_figures WHERE 0;"
    "CREATE TEMP TABLE side_result AS SELECT '' AS side, device_key, case_key, status, 0 AS "
    "results FROM results WHERE 0";

static bool add_side(const Selection *selection, const char *side, const char *terms,
                     GError **error) {
    g_autoptr(json_t) values = json_pack("{ss so}", "side", side, "name", json_text(terms));
    Database *database = selection->database;
    return selection_apply(selection, terms, error) &&
           database_run(database, "INSERT INTO temp.sides VALUES (:side, :name)", values, NULL,
                        error) &&
           database_run(database, "INSERT INTO temp.side_figure SELECT :side, * FROM all_figures",
                        values, NULL, error) &&
           database_run(database,
                        "INSERT INTO temp.side_result SELECT :side, device_key, case_key, status, "
                        "count(*) FROM results GROUP BY 2, 3, 4",
                        values, NULL, error) &&
           (sqlite3_changes(database->handle) > 0 ||
            FAIL(error, ERROR_INPUT, "%.80s selects no result; `gpuvet report runs` lists the runs",
                 terms));
}

bool compare_prepare(const Selection *selection, const char *a, const char *b, GError **error) {
    return database_script(selection->database, tables_sql, error) &&
           add_side(selection, "a", a, error) && add_side(selection, "b", b, error);
}
