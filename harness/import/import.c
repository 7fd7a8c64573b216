#include "import/import.h"

#include "base/text.h"
#include "import/quotes.h"
#include "import/store.h"
#include "store/catalogue.h"
#include "store/gpu_models.h"
#include "store/gpu_names.h"
#include "store/migrate.h"

#include <string.h>

// The first that knows a text reads it.
static const Importer *const importers[] = {&gearshifft_importer, &plain_importer,
                                            &nvbandwidth_importer, &babelstream_importer,
                                            &clpeak_importer};

enum { RECOGNISED_WITHIN = 1 << 16, SHEET_LIMIT_MIB = 1 };

const Importer *importer_for(const char *text) {
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, RECOGNISED_WITHIN));
    for (size_t i = 0; i < G_N_ELEMENTS(importers); i++)
        if (importers[i]->recognise(start))
            return importers[i];
    return NULL;
}

static int64_t tell_left_out(const Haul *haul) {
    enum { MOST_NAMED = 40 };
    g_autoptr(GString) list = g_string_new(NULL);
    int64_t total = 0, named = 0;
    const char *label = NULL;
    json_t *count = NULL;
    json_object_foreach (haul->left_out, label, count) {
        total += json_integer_value(count);
        if (named++ < MOST_NAMED)
            g_string_append_printf(list, "%s%.60s (%d)", list->len ? ", " : "", label,
                                   (int)json_integer_value(count));
    }
    if (total > 0)
        notice("%s: left out, with no counterpart in gpuvet: %s%s", haul->path, list->str,
               named > MOST_NAMED ? " and more" : "");
    return total;
}

static void tell_unknown_names(const Haul *haul, const json_t *cards) {
    enum { MOST_LOOKED_AT = 20 };
    g_autoptr(json_t) seen = json_object();
    for (size_t i = 0;
         i < json_array_size(haul->devices) && json_object_size(seen) < MOST_LOOKED_AT; i++) {
        const char *name = json_text_at(json_array_get(haul->devices, i), "name");
        if (!json_object_get(seen, name) && put(seen, name, json_true()) &&
            !card_find(cards, name, NULL))
            notice("%s: '%.60s' is no card of the catalogue, which `predict` needs; --device NAME "
                   "says which it is",
                   haul->path, name);
    }
}

static bool take_figures(Database *database, const Importer *importer, Haul *haul,
                         const char *device, json_t *tags, Imported *imported, GError **error) {
    imported->left_out = tell_left_out(haul);
    if (json_array_size(haul->figures) == 0)
        return FAIL(error, ERROR_INPUT,
                    "%s looks like %s's, and has no figure that gpuvet can take; is it cut off?",
                    haul->path, importer->name);
    g_autoptr(json_t) cards = catalogue_cards(database, error);
    if (!cards || (device && !haul_name_devices(haul, cards, device, error)))
        return false;
    tell_unknown_names(haul, cards);
    imported->devices = (int64_t)json_array_size(haul->devices);
    imported->found = (int64_t)json_array_size(haul->figures);
    return land_haul(database, importer, haul, tags, &imported->added, error);
}

static json_t *parse_quotes(Database *database, const char *path, const char *text,
                            GError **error) {
    g_autoptr(json_t) cards = catalogue_cards(database, error);
    g_autoptr(json_t) devices =
        cards ? database_select(database, "SELECT name FROM device_name", NULL, error) : NULL;
    return devices ? quotes_parse(path, text, cards, devices, error) : NULL;
}

json_t *load_quotes(Database *database, const char *path, GError **error) {
    g_autofree char *text = read_user_file_within(path, SHEET_LIMIT_MIB, error);
    return text ? parse_quotes(database, path, text, error) : NULL;
}

// An offer replaces the one of its name.
static bool take_quotes(Database *database, const char *path, const char *text, Imported *imported,
                        GError **error) {
    g_autoptr(json_t) offers = parse_quotes(database, path, text, error);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        if (!database_run(database,
                          "INSERT OR REPLACE INTO offer SELECT :offer, :gpu, :gpus, :servers, "
                          ":price, :currency, :watts, :selection "
                          "EXCEPT SELECT * FROM offer WHERE name = :offer",
                          json_array_get(offers, i), NULL, error))
            return false;
        imported->found++;
        imported->added += sqlite3_changes(database->handle);
    }
    int64_t currencies = 0;
    return offers &&
           database_run(database, "SELECT count(DISTINCT currency) FROM offer", NULL, &currencies,
                        error) &&
           (currencies < 2 ||
            FAIL(error, ERROR_INPUT,
                 "%s: mixed currencies: the database's other offers are not in %s", path,
                 json_text_at(json_array_get(offers, 0), "currency")));
}

static bool take_cards(Database *database, const char *path, const char *text, Imported *imported,
                       GError **error) {
    g_autoptr(json_t) cards = cards_parse(path, text, error);
    imported->found = (int64_t)json_array_size(cards);
    return cards && catalogue_add(database, cards, &imported->added, error);
}

bool import_cards(Database *database, const char *path, GError **error) {
    g_autofree char *text = read_user_file_within(path, SHEET_LIMIT_MIB, error);
    return text && take_cards(database, path, text, &(Imported){0}, error);
}

// A file is read only once, since it may be a pipe.
static char *read_unless_database(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !is_sqlite_file(path))
        return read_user_file_within(path, IMPORT_LIMIT_MIB, error);
    FAIL(error, ERROR_INPUT, "%s is a database; `gpuvet merge` adds those", path);
    return NULL;
}

bool import_file(Database *database, const char *path, const char *device, json_t *tags,
                 Imported *imported, GError **error) {
    g_autofree char *text = read_unless_database(path, error);
    if (!text)
        return false;
    const Importer *importer = importer_for(text);
    *imported = (Imported){importer                 ? importer->name
                           : quotes_recognise(text) ? "quotes"
                           : cards_recognise(text)  ? "cards"
                                                    : NULL};
    if (!imported->format)
        return FAIL_AT(error, ((Place){path, 1, 1}),
                       "this is not the output of clpeak, BabelStream, nvbandwidth or gearshifft; "
                       "nor a CSV file of figures "
                       "(with the columns gpu, benchmark and value), of quotes (offer, price, gpu) "
                       "or of cards (gpu, fp32_gflops and so on)");
    if (!importer && strlen(text) > SHEET_LIMIT_MIB << 20)
        return FAIL_AT(error, place_of_byte((Place){path, 1, 1}, text, SHEET_LIMIT_MIB << 20),
                       "the file passes the limit of %d MiB for %s here", SHEET_LIMIT_MIB,
                       imported->format);
    if (!importer)
        return (g_str_equal(imported->format, "quotes") ? take_quotes : take_cards)(
            database, path, text, imported, error);
    g_auto(Haul) haul;
    haul_init(&haul, path);
    return importer->read(text, &haul, error) &&
           take_figures(database, importer, &haul, device, tags, imported, error);
}
