#include "store/merge.h"

#include "store/catalogue.h"
#include "store/gpu_names.h"
#include "store/imported_limits.h"
#include "store/reader.h"

extern const EmbeddedFile schema_merge[];

static bool check_source(Database *into, const char *path, GError **error) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_t) pages =
        database_select(into, "PRAGMA source.integrity_check(1)", NULL, &problem);
    g_autoptr(json_t) orphans =
        pages ? database_select(into,
                                "SELECT 1 FROM pragma_foreign_key_check(NULL, 'source') LIMIT 1",
                                NULL, &problem)
              : NULL;
    const char *verdict = json_text_at(json_array_get(pages, 0), "integrity_check");
    if (problem)
        verdict = sqlite3_errmsg(into->handle);
    else if (json_array_size(orphans) > 0)
        verdict = "some rows refer to others that are not there";
    return g_str_equal(verdict, "ok") ||
           FAIL(error, ERROR_INPUT, "%s is damaged: %s", path, verdict);
}

typedef struct {
    Database *into;
    const char *path;
    GPtrArray *notices; // NULL for a file of the database's own Slurm jobs
    MergeOptions options;
} Merge;

// The merge reads a copy, so that the file is read only once, and its writer is not kept waiting.
static bool copy_as_source(Database *file, void *context, GError **error) {
    const Merge *merge = context;
    if (!merge->options.narrow)
        return database_copy(file, merge->into, "source", error);
    g_autoptr(Database) part = database_private_copy(file, schema_migrations, error);
    return part && database_script(part, "COMMIT", error) &&
           merge->options.narrow(part, merge->options.context, error) &&
           database_copy(part, merge->into, "source", error);
}

// Adds the notice "FILE: `what` NAME, NAME`advice`", unless the query finds no name.
static bool add_notice(const Merge *merge, const char *what, const char *names_sql,
                       const char *advice, GError **error) {
    g_autoptr(json_t) rows = database_select(merge->into, names_sql, NULL, error);
    if (json_array_size(rows) == 0)
        return rows != NULL;
    GString *notice = g_string_new(NULL);
    g_string_printf(notice, "%s: %s", merge->path, what);
    for (size_t i = 0; i < json_array_size(rows); i++)
        g_string_append_printf(notice, "%s '%.100s'", i ? "," : "",
                               json_text_at(json_array_get(rows, i), "name"));
    g_ptr_array_add(merge->notices, g_string_free(g_string_append(notice, advice), false));
    return true;
}

static bool add_notices(const Merge *merge, GError **error) {
#define OWN_RUNS "SELECT substr(uuid, 1, 8) AS name FROM run_map JOIN main.run ON id = ours WHERE "
    static const struct {
        const char *what, *names_sql, *advice;
    } notices[] = {
        {"added the GPU models", "SELECT name FROM claimed_card WHERE NOT is_known",
         "; check their data sheets with `gpuvet catalogue`"},
        {"left out its corrections to the data sheets of",
         "SELECT name FROM claimed_card WHERE is_known",
         "; to take one on purpose, put its figures in a CSV file for `gpuvet import`"},
        {"added the offers", "SELECT name FROM new_offer",
         "; to replace one, give your own of that name to `gpuvet import`"},
        {"their currency differs from the other offers', so nothing will rank the offers",
         "SELECT name FROM new_offer JOIN offer_origins ON offer = name WHERE NOT is_comparable",
         "; convert their prices, and give those to `gpuvet import`"},
        {"left out its changes to the runs", OWN_RUNS "is_left_out AND is_newer",
         ", which were completed in this database"},
        {"updated the runs", OWN_RUNS "is_own AND NOT is_left_out AND is_newer",
         ", which were started in this database and resumed elsewhere"},
        {"its acknowledgements do not count here, for",
         "SELECT DISTINCT coalesce(serial, device_id, host, 'setup') AS name FROM "
         "main.acknowledgements"
         " WHERE acknowledgement_id IN (SELECT uuid FROM new_acknowledgement) LIMIT 20",
         "; to accept one, give it to `gpuvet acknowledge` yourself"},
        {"--tag does not apply to the runs",
         OWN_RUNS "is_own AND (SELECT tags <> '{}' FROM merge_request)",
         ", which were made in this database"},
    };
    for (size_t i = 0; merge->notices && i < G_N_ELEMENTS(notices); i++)
        if (!add_notice(merge, notices[i].what, notices[i].names_sql, notices[i].advice, error))
            return false;
    return true;
}

// A name that fits a known GPU model, in any spelling, would be a correction of that model.
static bool add_gpu_models(const Merge *merge, GError **error) {
    Database *into = merge->into;
    g_autoptr(json_t) claimed =
        database_select(into, "SELECT name FROM claimed_card WHERE NOT is_known", NULL, error);
    if (json_array_size(claimed) == 0)
        return claimed != NULL;
    g_autoptr(json_t) known = catalogue_models(into, error);
    for (size_t i = 0; known && i < json_array_size(claimed); i++)
        if (gpu_name_is_taken(known, json_text_at(json_array_get(claimed, i), "name")) &&
            !database_run(into, "UPDATE claimed_card SET is_known = 1 WHERE name = :name",
                          json_array_get(claimed, i), NULL, error))
            return false;
    return known &&
           database_script(into,
                           "INSERT INTO main.card (name, own, merge_number) SELECT name, own, "
                           "merge_number FROM claimed_card WHERE NOT is_known",
                           error) &&
           catalogue_identify_all_devices(into, error);
}

// Both steps read all of `main`, and most files need neither.
static bool identify_devices(Database *into, GError **error) {
    int64_t has_new_names = 0, has_imports = 0;
    return database_run(
               into,
               "SELECT 1 FROM source.device WHERE (name, json_array(memory_bytes, compute_units)) "
               "NOT IN (SELECT name, value FROM main.device_name, json_each(kinds))",
               NULL, &has_new_names, error) &&
           database_run(into, "SELECT 1 FROM source.run WHERE is_imported", NULL, &has_imports,
                        error) &&
           (!has_new_names || catalogue_identify_devices(into, error)) &&
           (!has_imports || imported_limits_flag(into, NULL, error));
}

static bool drop_temporary_tables(Database *into, GError **error) {
    return database_run_generated(into,
                                  "SELECT printf('DROP %s temp.%s', type, name) AS sql "
                                  "FROM sqlite_temp_master WHERE type IN ('table', 'view')",
                                  error);
}

static bool add_source(const Merge *merge, Merged *merged, GError **error) {
    Database *into = merge->into;
    json_t *tags = merge->options.tags;
    g_autoptr(json_t) request =
        json_pack("{so sb}", "tags", tags ? json_incref(tags) : json_object(), "is_foreign",
                  merge->notices != NULL);
#define COUNT(what, count) database_run(into, "SELECT count(*) FROM " what, NULL, count, error)
    if (database_run(
            into,
            "CREATE TEMP TABLE merge_request AS SELECT :tags AS tags, :is_foreign AS is_foreign",
            request, NULL, error) &&
        database_script(into, schema_merge[0].text, error) && add_gpu_models(merge, error) &&
        identify_devices(into, error) && COUNT("source.run", &merged->runs) &&
        COUNT("source.result", &merged->results) &&
        COUNT("run_map WHERE is_new", &merged->new_runs) &&
        COUNT("new_result", &merged->new_results) && add_notices(merge, error) &&
        drop_temporary_tables(into, error))
        return true;
    const int code = sqlite3_errcode(into->handle);
    if (code != SQLITE_ERROR && code != SQLITE_CONSTRAINT)
        return false;
    g_clear_error(error);
    return FAIL(error, ERROR_INPUT, "%s is damaged: %s", merge->path, sqlite3_errmsg(into->handle));
}

static bool attach_and_add(Merge *merge, Merged *merged, GError **error) {
    Database *into = merge->into;
    // The check of a large file visits its indices in random order, which the default cache cannot
    // serve.
    if (!database_script(into, "ATTACH '' AS source; PRAGMA source.cache_size = -65536", error))
        return false;
    const bool ok = database_read(merge->path, schema_migrations, copy_as_source, merge, error) &&
                    check_source(into, merge->path, error) && database_begin(into, error) &&
                    database_end(into, add_source(merge, merged, error), error);
    return database_script(into, "DETACH source", ok ? error : NULL) && ok;
}

bool merge_file(Database *into, const char *path, MergeOptions options, Merged *merged,
                GPtrArray *notices, GError **error) {
    return attach_and_add(&(Merge){into, path, notices, options}, merged, error);
}

bool merge_job_file(Database *into, const char *path, GError **error) {
    return attach_and_add(&(Merge){into, path}, &(Merged){0}, error);
}
