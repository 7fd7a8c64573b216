#include "analysis/cost.h"

#include "analysis/offer_estimate.h"
#include "analysis/reference.h"
#include "analysis/side.h"
#include "base/locale_number.h"
#include "import/import.h"
#include "store/gpu_names.h"

enum { MOST_TIMES = 1000000 }; // offers times cases

// A merge can bring offers in another currency, which are not ranked.
static const char stored_offers_sql[] =
    "SELECT * FROM offers JOIN offer_origins USING (offer) WHERE is_comparable";
static const char other_currency_sql[] =
    "INSERT INTO temp.other_currency SELECT offer, currency"
    " FROM offers JOIN offer_origins USING (offer) WHERE NOT is_comparable";

static const char tables_sql[] =
    "CREATE TEMP TABLE terms (electricity, years, use, budget, is_chosen);"
    "CREATE TEMP TABLE mix (number INTEGER PRIMARY KEY, workload, workload_key, workload_json, "
    "weight);"
    "CREATE TEMP TABLE quoted (offer PRIMARY KEY, gpu, gpus, servers, price, per, currency, watts, "
    "card_watts, selection);"
    "CREATE TEMP TABLE other_currency (offer, currency);"
    "CREATE TEMP TABLE offer_time (offer, number, basis, source, origin, tool, together, slowdown, "
    "seconds, low, "
    "high, flags, obstacle, is_failure, is_split)";

typedef bool (*TermParser)(const char *text, double *number, GError **error);

static bool parse_tariff(const char *text, double *price, GError **error) {
    return locale_number_parse(text, '.', price, error);
}

static bool read_term(const char *option, const char *text, TermParser parse, json_t *terms,
                      GError **error) {
    double number = 0;
    if (!text || parse(text, &number, error))
        return !text || json_put(terms, option, json_real(number));
    g_prefix_error(error, "--%s: ", option);
    return false;
}

static bool read_budget(const char *text, const char *quoted, json_t *terms, GError **error) {
    if (!text)
        return true;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Price price = {0};
    if (!price_parse(valid, '.', &price, error)) {
        g_prefix_error(error, "--budget: ");
        return false;
    }
    if (!price_join_currency(&price, quoted, NULL))
        return FAIL(error, ERROR_INPUT, "--budget is in %s, and the quotes are in %s",
                    price.currency, quoted);
    return json_put(terms, "budget", json_real(price.amount));
}

static bool add_terms(Database *database, const CostOptions *options, const char *currency,
                      GError **error) {
    g_autoptr(json_t) terms = json_pack("{sb}", "is_chosen", options->work && options->work[0]);
    return read_term("electricity", options->electricity, parse_tariff, terms, error) &&
           read_term("years", options->years, parse_number, terms, error) &&
           read_term("use", options->use, parse_share, terms, error) &&
           read_budget(options->budget, currency, terms, error) &&
           database_run(database,
                        "INSERT INTO temp.terms VALUES (coalesce(:electricity, 0), "
                        "coalesce(:years, 5), coalesce(:use, 1), :budget, :is_chosen)",
                        terms, NULL, error);
}

static void clear_share(void *share) {
    workload_filter_clear(&((WorkloadShare *)share)->filter);
}

// Without --work, the mix has every case that one GPU can run by itself, each with weight 1.
static bool find_mix(MeasurementSet *measurements, const char *const *work, const char *precision,
                     GArray *mix, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; !(work && *work) && i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        const bool needs_partner =
            measurement->benchmark->partner && !measurement->observed.is_program;
        if (measurement->is_plain && !needs_partner &&
            g_hash_table_add(taken, (char *)measurement_string(measurement, "workload_key")))
            g_array_append_val(
                mix, ((WorkloadShare){{measurement->benchmark, json_object(), 1}, measurement}));
    }
    for (; work && *work; work++) {
        g_array_set_size(mix, mix->len + 1);
        WorkloadShare *share = &g_array_index(mix, WorkloadShare, mix->len - 1);
        if (!workload_filter_parse_option(*work, &share->filter, error))
            return false;
        workload_filter_default_precision(&share->filter, precision);
        if (!reference_add(measurements, &share->filter, error))
            return false;
        share->example = workload_filter_find(&share->filter, measurements->items, "result", error);
        if (!share->example) {
            g_prefix_error(error, "--work ");
            return false;
        }
    }
    return mix->len > 0 ||
           FAIL(error, ERROR_FAILED,
                "there is no result to compute a cost from; run your job on any "
                "GPU, import results, or name the work, as in --work 'fft shape=1024x1024'");
}

static bool add_mix(Database *database, const GArray *mix, GError **error) {
    for (guint i = 0; i < mix->len; i++) {
        const WorkloadShare *share = &g_array_index(mix, WorkloadShare, i);
        g_autoptr(json_t) values = json_copy(share->example->row);
        json_put(values, "number", json_integer(i));
        json_put(values, "weight", json_real(share->filter.weight));
        // Each offer gets its own fastest library, so the work names none.
        if (!database_run(database,
                          "INSERT INTO temp.mix VALUES (:number, :workload, :workload_key, "
                          "json_object('benchmark', :benchmark, 'params', "
                          "json_remove(:params, '$.library')), :weight)",
                          values, NULL, error))
            return false;
    }
    return true;
}

static bool add_offer(const Selection *selection, MeasurementSet *all, const GArray *mix,
                      ProgramNeeds needs, json_t *offer, GError **error) {
    const char *terms = json_text_at(offer, "selection");
    g_autoptr(MeasurementSet) own = terms[0] && selection_apply(selection, terms, error)
                                        ? measurement_set_load(selection->database, error)
                                        : NULL;
    if (terms[0] && !own)
        return false;
    const char *gpu = json_text_at(offer, "gpu");
    const GpuModel *model = measurement_set_data_sheet(all, gpu, NULL);
    const OfferedGpu offered = {.gpu = gpu,
                                .model = model ? *model : gpu_model_from_json(NULL),
                                .is_catalogued = gpu_model_find(all->catalogue, gpu, NULL) != NULL,
                                .gpus = (int)json_number_at(offer, "gpus"),
                                .servers = (int)json_number_at(offer, "servers"),
                                .own = own,
                                .needs = needs};
    json_put(offer, "card_watts", json_number_or_null(offered.model.watts));
    if (!database_run(selection->database,
                      "INSERT INTO temp.quoted VALUES (:offer, :gpu, :gpus, :servers, :price, "
                      ":per, :currency, :watts, :card_watts, coalesce(:selection, ''))",
                      offer, NULL, error))
        return false;
    for (guint i = 0; i < mix->len; i++) {
        g_autoptr(json_t) time =
            offer_estimate(&offered, &g_array_index(mix, WorkloadShare, i), all);
        json_object_set(time, "offer", json_object_get(offer, "offer"));
        json_put(time, "number", json_integer(i));
        if (!database_run(
                selection->database,
                "INSERT INTO temp.offer_time VALUES (:offer, :number, :basis, :source, "
                ":origin, :tool, :together, :slowdown,"
                "  :seconds, :low, :high, :flags, :obstacle, :is_failure IS 1, :is_split IS 1)",
                time, NULL, error))
            return false;
    }
    return true;
}

// Each different selection is a side, and so is the whole database for the offers that have none.
static bool add_sides(const Selection *selection, const json_t *offers, GError **error) {
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        const json_t *offer = json_array_get(offers, i);
        const char *terms = json_text_at(offer, "selection");
        if (g_hash_table_add(added, (char *)terms) &&
            !side_add(selection, terms, terms[0] ? terms : NULL, NULL, error)) {
            if (terms[0])
                g_prefix_error(error, "the offer '%.60s': ", json_text_at(offer, "offer"));
            return false;
        }
    }
    return true;
}

bool cost_prepare(const Selection *selection, const CostOptions *options, GError **error) {
    Database *database = selection->database;
    ProgramNeeds needs;
    if (!program_needs_parse(options->precision, options->memory, &needs, error))
        return false;
    g_autoptr(json_t) offers = options->quotes
                                   ? load_quotes(database, options->quotes, error)
                                   : database_select(database, stored_offers_sql, NULL, error);
    if (offers && json_array_size(offers) == 0)
        return FAIL(error, ERROR_INPUT,
                    "no quotes were imported; give their CSV file: gpuvet cost FILE, or for a "
                    "report --param quotes=FILE");
    if (!offers || !add_sides(selection, offers, error) ||
        !database_script(database, tables_sql, error) ||
        (!options->quotes && !database_script(database, other_currency_sql, error)) ||
        !add_terms(database, options, json_text_at(json_array_get(offers, 0), "currency"), error) ||
        !selection_apply(selection, NULL, error))
        return false;
    g_autoptr(MeasurementSet) all = measurement_set_load(database, error);
    g_autoptr(GArray) mix = g_array_new(false, true, sizeof(WorkloadShare));
    g_array_set_clear_func(mix, clear_share);
    if (!all || !find_mix(all, options->work, needs.precision, mix, error) ||
        !add_mix(database, mix, error))
        return false;
    if (mix->len * json_array_size(offers) > MOST_TIMES)
        return FAIL(error, ERROR_INPUT,
                    "too many combinations of offers and cases (the limit is %d); choose the cases "
                    "with --work",
                    MOST_TIMES);
    for (size_t i = 0; i < json_array_size(offers); i++)
        if (!add_offer(selection, all, mix, needs, json_array_get(offers, i), error))
            return false;
    return true;
}
