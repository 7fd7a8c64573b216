#include "store/catalogue.h"

#include "base/files.h"
#include "base/text.h"
#include "store/gpu_models.h"
#include "store/gpu_names.h"
#include "store/imported_limits.h"

extern const EmbeddedFile schema_catalogue[];

json_t *catalogue_models(Database *database, GError **error) {
    return database_select(database, "SELECT * FROM catalogue", NULL, error);
}

// If devices of one name turn out to be different models, only the name decides which model they
// get.
static json_t *model_of_name(const json_t *models, const json_t *row) {
    const char *name = json_text_at(row, "name");
    g_autoptr(json_t) kinds = json_loads(json_text_at(row, "kinds"), 0, NULL);
    json_t *agreed = NULL;
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const json_t *kind = json_array_get(kinds, i);
        json_t *model =
            gpu_model_identify(models, name, json_number_value(json_array_get(kind, 0)) * 0x1p-30,
                               (int)json_number_value(json_array_get(kind, 1)));
        if (i > 0 && model != agreed)
            return gpu_model_find(models, name, NULL);
        agreed = model;
    }
    return agreed;
}

bool catalogue_identify_devices(Database *database, GError **error) {
    g_autoptr(json_t) names =
        database_select(database,
                        "SELECT * FROM (SELECT name, json_group_array(json_array(memory_bytes, "
                        "compute_units)) AS kinds "
                        "FROM (SELECT DISTINCT name, memory_bytes, compute_units "
                        "FROM main.device ORDER BY 1, 2, 3) GROUP BY name) "
                        "EXCEPT SELECT name, kinds FROM main.device_name",
                        NULL, error);
    g_autoptr(json_t) models = json_array_size(names) ? catalogue_models(database, error) : NULL;
    for (size_t i = 0; models && i < json_array_size(names); i++) {
        json_t *values = json_array_get(names, i);
        json_object_set(values, "card", json_object_get(model_of_name(models, values), "gpu"));
        if (!database_run(database, "REPLACE INTO device_name VALUES (:name, :card, :kinds)",
                          values, NULL, error))
            return false;
    }
    return names && (models || !json_array_size(names));
}

bool catalogue_identify_all_devices(Database *database, GError **error) {
    return database_script(database, "DELETE FROM device_name", error) &&
           catalogue_identify_devices(database, error) &&
           imported_limits_flag(database, NULL, error);
}

bool catalogue_install(Database *database, GError **error) {
    g_autoptr(json_t) values = json_object();
    return json_put(values, "cards",
                    gpu_models_parse("catalogue.csv", schema_catalogue[0].text, error)) &&
           database_script(database,
                           "DELETE FROM card WHERE own = '{}'; UPDATE card SET shipped = '{}'",
                           error) &&
           database_run(database,
                        "INSERT INTO card (name, shipped) SELECT json_extract(value, '$.gpu'), "
                        "value FROM json_each(:cards) "
                        "WHERE true ON CONFLICT (name) DO UPDATE SET shipped = excluded.shipped, "
                        "own = iif(merge_number > 0, '{}', own), merge_number = 0",
                        values, NULL, error) &&
           catalogue_identify_all_devices(database, error);
}

// A GPU model keeps its existing aliases, since drivers report those names.
static void keep_aliases(json_t *model, const json_t *existing) {
    g_auto(GStrv) old = g_strsplit(json_text_at(existing, "aliases"), "|", -1);
    g_auto(GStrv) given = g_strsplit(json_text_at(model, "aliases"), "|", -1);
    g_autoptr(GString) all = g_string_new(json_text_at(existing, "aliases"));
    for (char **alias = given; *alias; alias++)
        if (name_index((const char *const *)old, g_strstrip(*alias)) < 0 && **alias)
            g_string_append_printf(all, "%s%s", all->len ? "|" : "", *alias);
    if (all->len > 0 && given[0])
        json_put(model, "aliases", json_text(all->str));
}

bool catalogue_add(Database *database, const json_t *models, int64_t *changed, GError **error) {
    g_autoptr(json_t) existing = catalogue_models(database, error);
    for (size_t i = 0; existing && i < json_array_size(models); i++) {
        g_autoptr(json_t) model = json_copy(json_array_get(models, i));
        const json_t *same = gpu_model_find_spelled(existing, json_text_at(model, "gpu"));
        keep_aliases(model, same);
        if (!same)
            log_notice("'%s' is a new card: it matches none in the catalogue, so it is added",
                       json_text_at(model, "gpu"));
        g_autoptr(json_t) values =
            json_pack("{sO sO}", "name", json_object_get(same ? same : model, "gpu"), "own", model);
        if (!database_run(
                database,
                "INSERT INTO card (name, own) VALUES (:name, json(:own)) ON CONFLICT (name) "
                "DO UPDATE SET own = json_patch(own, :own) WHERE own <> json_patch(own, :own)",
                values, NULL, error))
            return false;
        *changed += sqlite3_changes(database->handle);
    }
    return existing && catalogue_identify_all_devices(database, error);
}
