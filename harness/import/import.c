#include "import/import.h"

#include "base/text.h"
#include "import/line_reader.h"
#include "import/quotes.h"
#include "import/store.h"
#include "store/catalogue.h"
#include "store/gpu_models.h"
#include "store/gpu_names.h"
#include "store/migrate.h"

#include <string.h>

// The first importer that recognises a text reads it.
static const Importer *const importers[] = {
    &gearshifft_importer, &csv_results_importer, &nvbandwidth_importer, &babelstream_importer,
    &clpeak_importer,     &nccl_tests_importer,  &osu_importer,         &ib_write_bw_importer};

enum { RECOGNISED_WITHIN = 1 << 16, IMPORT_LIMIT_MIB = 64, CSV_LIMIT_MIB = 1 };

const Importer *importer_for(const char *text) {
    g_autofree char *start = plain_output(text, strnlen(text, RECOGNISED_WITHIN));
    for (size_t i = 0; i < G_N_ELEMENTS(importers); i++)
        if (importers[i]->recognise(start))
            return importers[i];
    return NULL;
}

static int64_t log_left_out(const ParsedFile *parsed) {
    enum { MOST_NAMED = 40 };
    g_autoptr(GString) list = g_string_new(NULL);
    int64_t total = 0, named = 0;
    const char *label = NULL;
    json_t *count = NULL;
    json_object_foreach (parsed->left_out, label, count) {
        total += json_integer_value(count);
        if (named++ < MOST_NAMED)
            g_string_append_printf(list, "%s%.60s (%d)", list->len ? ", " : "", label,
                                   (int)json_integer_value(count));
    }
    if (total > 0)
        log_notice("%s: left out, with no counterpart in gpuvet: %s%s", parsed->path, list->str,
                   named > MOST_NAMED ? " and more" : "");
    return total;
}

static void log_unknown_names(const ParsedFile *parsed, const json_t *models) {
    enum { MOST_LOOKED_AT = 20 };
    g_autoptr(json_t) seen = json_object();
    for (size_t i = 0;
         i < json_array_size(parsed->devices) && json_object_size(seen) < MOST_LOOKED_AT; i++) {
        const char *name = json_text_at(json_array_get(parsed->devices, i), "name");
        if (!json_object_get(seen, name) && json_put(seen, name, json_true()) &&
            !gpu_model_find(models, name, NULL))
            log_notice(
                "%s: '%.60s' is no card of the catalogue, which `predict` needs; --device NAME "
                "says which it is",
                parsed->path, name);
    }
}

// A tool that stops early leaves output that looks cut off. If the output says why the tool
// stopped, that cause replaces the error.
static void name_tool_failure(const char *path, const char *text, GError **error) {
    static const struct {
        const char *pattern, *cause;
    } failures[] = {
        {"Invalid value when checking the pattern", "a copy failed verification"},
        {"Test (NCCL|CUDA|HIP) failure", "the test failed"},
        {"Validation failed|FAILED validation", "the kernels failed validation"},
        {"terminate called|Segmentation fault|core dumped|^(Aborted|Killed|Bus error)|ASSERT in|"
         "out of memory|not have enough memory|bad_alloc|CUDA_ERROR_|^(\\w+ )?error:|\\*\\*\\* JOB "
         ".* CANCELLED",
         "the program aborted"}};
    g_auto(LineReader) lines;
    line_reader_init(&lines, path, text);
    while (line_reader_next(&lines)) {
        for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
            if (!line_reader_match(&lines, failures[i].pattern))
                continue;
            g_clear_error(error);
            FAIL_AT(error, lines.location, "%s, so nothing of the file is taken: %.200s",
                    failures[i].cause, lines.line->str);
            return;
        }
    }
}

static bool require_results(const Importer *importer, const ParsedFile *parsed, GError **error) {
    return parsed->results->len > 0 ||
           FAIL(error, ERROR_INPUT, "%s looks like %s output, but %s", parsed->path, importer->name,
                json_object_size(parsed->left_out) > 0
                    ? "every figure in it was left out"
                    : "has no figure that gpuvet can import; is it cut off?");
}

static bool read_results(const Importer *importer, const char *text, ParsedFile *parsed,
                         Imported *imported, GError **error) {
    const bool is_read = importer->read(text, parsed, error);
    if (is_read) {
        imported->left_out = log_left_out(parsed);
        if (parsed->failures > 0)
            log_notice("%s: the test's own check FAILED in %zu result%s, stored as wrong and "
                       "without a rate",
                       parsed->path, parsed->failures, plural(parsed->failures));
        if (require_results(importer, parsed, error))
            return true;
    }
    if (importer->may_have_errors && (is_read || strstr((*error)->message, "cut off")))
        name_tool_failure(parsed->path, text, error);
    return false;
}

static bool store_results(Database *database, const Importer *importer, ParsedFile *parsed,
                          const char *device, json_t *tags, Imported *imported, GError **error) {
    g_autoptr(json_t) models = catalogue_models(database, error);
    if (!models || (device && !parsed_name_devices(parsed, models, device, error)))
        return false;
    log_unknown_names(parsed, models);
    imported->devices = (int64_t)json_array_size(parsed->devices);
    imported->found = parsed->results->len;
    return import_store(database, importer, parsed, tags, &imported->added, error);
}

static json_t *parse_quotes(Database *database, const char *path, const char *text,
                            GError **error) {
    g_autoptr(json_t) models = catalogue_models(database, error);
    g_autoptr(json_t) devices =
        models ? database_select(database, "SELECT name FROM device_name", NULL, error) : NULL;
    return devices ? quotes_parse(path, text, models, devices, error) : NULL;
}

json_t *load_quotes(Database *database, const char *path, GError **error) {
    g_autofree char *text = read_user_file_within(path, CSV_LIMIT_MIB, error);
    return text ? parse_quotes(database, path, text, error) : NULL;
}

// An offer replaces the one of its name. Offers that came by merge may be in any currency.
static bool store_quotes(Database *database, const char *path, const char *text, Imported *imported,
                         GError **error) {
    g_autoptr(json_t) offers = parse_quotes(database, path, text, error);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        if (!database_run(database,
                          "INSERT OR REPLACE INTO offer SELECT :offer, :gpu, :gpus, :servers, "
                          ":price, :currency, :watts, :selection, 0, :per "
                          "EXCEPT SELECT * FROM offer WHERE name = :offer",
                          json_array_get(offers, i), NULL, error))
            return false;
        imported->found++;
        imported->added += sqlite3_changes(database->handle);
    }
    int64_t currencies = 0;
    return offers &&
           database_run(database, "SELECT count(DISTINCT currency) FROM offer WHERE NOT is_merged",
                        NULL, &currencies, error) &&
           (currencies < 2 ||
            FAIL(error, ERROR_INPUT,
                 "%s: mixed currencies: the database's other offers are not in %s", path,
                 json_text_at(json_array_get(offers, 0), "currency")));
}

static bool store_gpu_models(Database *database, const char *path, const char *text,
                             Imported *imported, GError **error) {
    g_autoptr(json_t) models = gpu_models_parse(path, text, error);
    imported->found = (int64_t)json_array_size(models);
    return models && catalogue_add(database, models, &imported->added, error);
}

bool import_gpu_models(Database *database, const char *path, GError **error) {
    g_autofree char *text = read_user_file_within(path, CSV_LIMIT_MIB, error);
    return text && store_gpu_models(database, path, text, &(Imported){0}, error);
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
    *imported = (Imported){importer                     ? importer->name
                           : quotes_recognise(text)     ? "quotes"
                           : gpu_models_recognise(text) ? "cards"
                                                        : NULL};
    if (!imported->format)
        return FAIL_AT(
            error, ((FileLocation){path, 1, 1}),
            "unknown format: this is not the output of clpeak, BabelStream, nvbandwidth, "
            "gearshifft, nccl-tests, rccl-tests, OSU or ib_write_bw; "
            "nor a CSV file of figures "
            "(with the columns gpu, benchmark and value), of quotes (offer, price, gpu) "
            "or of cards (gpu, fp32_gflops and so on)");
    if (!importer && strlen(text) > CSV_LIMIT_MIB << 20)
        return FAIL_AT(
            error, location_of_byte((FileLocation){path, 1, 1}, text, CSV_LIMIT_MIB << 20),
            "the file passes the limit of %d MiB for %s here", CSV_LIMIT_MIB, imported->format);
    if (!importer)
        return (g_str_equal(imported->format, "quotes") ? store_quotes : store_gpu_models)(
            database, path, text, imported, error);
    g_auto(ParsedFile) parsed;
    parsed_init(&parsed, path);
    return read_results(importer, text, &parsed, imported, error) &&
           store_results(database, importer, &parsed, device, tags, imported, error);
}
