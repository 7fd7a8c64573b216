#include "analysis/cost.h"

#include "analysis/offer_estimate.h"
#include "base/locale_number.h"
#include "import/import.h"
#include "store/gpu_names.h"

#include <math.h>

enum { MOST_TIMES = 1000000 }; // offers times cases

static const char tables_sql[] =
    "CREATE TEMP TABLE terms (electricity, years, use, budget, is_chosen);"
    "CREATE TEMP TABLE mix (number INTEGER PRIMARY KEY, workload, weight);"
    "CREATE TEMP TABLE quoted (offer PRIMARY KEY, gpu, gpus, servers, price, currency, watts, "
    "card_watts);"
    "CREATE TEMP TABLE offer_time (offer, number, basis, source, tool, together, seconds, low, "
    "high, flags, obstacle)";

typedef bool (*TermParser)(const char *text, double *number, GError **error);

static bool parse_tariff(const char *text, double *price, GError **error) {
    return numeral_parse(text, '.', price, error);
}

static bool read_term(const char *option, const char *text, TermParser parse, json_t *terms,
                      GError **error) {
    double number = 0;
    if (!text || parse(text, &number, error))
        return !text || put(terms, option, json_real(number));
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
    const char *own = g_str_equal(price.currency, "$") ? "USD" : price.currency;
    if (own[0] && quoted[0] && !g_str_equal(own, quoted))
        return FAIL(error, ERROR_INPUT, "--budget is in %s, and the quotes are in %s", own, quoted);
    return put(terms, "budget", json_real(price.amount));
}

static bool add_terms(Database *database, const CostQuestion *question, const char *currency,
                      GError **error) {
    g_autoptr(json_t) terms = json_pack("{sb}", "is_chosen", question->work && question->work[0]);
    return read_term("electricity", question->electricity, parse_tariff, terms, error) &&
           read_term("years", question->years, parse_number, terms, error) &&
           read_term("use", question->use, parse_share, terms, error) &&
           read_budget(question->budget, currency, terms, error) &&
           database_run(database,
                        "INSERT INTO temp.terms VALUES (coalesce(:electricity, 0), "
                        "coalesce(:years, 5), coalesce(:use, 1), :budget, :is_chosen)",
                        terms, NULL, error);
}

static void clear_part(void *part) {
    work_choice_clear(&((MixPart *)part)->choice);
}

// Without a choice: every case that one card can do by itself, once.
static bool find_mix(const Evidence *evidence, const char *const *work, GArray *mix,
                     GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; !(work && *work) && i < evidence->known->len; i++) {
        const Known *known = known_at(evidence, i);
        const bool needs_partner = known->benchmark->partner && !known->seen.is_program;
        if (known->is_plain && !needs_partner &&
            g_hash_table_add(taken, (char *)known_text(known, "workload_key")))
            g_array_append_val(mix, ((MixPart){{known->benchmark, json_object(), 1}, known}));
    }
    for (; work && *work; work++) {
        g_array_set_size(mix, mix->len + 1);
        MixPart *part = &g_array_index(mix, MixPart, mix->len - 1);
        if (!work_choice_parse(*work, &part->choice, error) ||
            !(part->example = work_choice_find(&part->choice, evidence, error)))
            return false;
    }
    return mix->len > 0 || FAIL(error, ERROR_FAILED,
                                "there is no result to reckon the cost of; run your job on any "
                                "card, or import figures");
}

static bool add_mix(Database *database, const GArray *mix, GError **error) {
    for (guint i = 0; i < mix->len; i++) {
        const MixPart *part = &g_array_index(mix, MixPart, i);
        g_autoptr(json_t) values =
            json_pack("{si ss sf}", "number", (int)i, "workload",
                      known_text(part->example, "workload"), "weight", part->choice.weight);
        if (!database_run(database, "INSERT INTO temp.mix VALUES (:number, :workload, :weight)",
                          values, NULL, error))
            return false;
    }
    return true;
}

static bool add_offer(const Scope *scope, Evidence *all, const GArray *mix, json_t *offer,
                      GError **error) {
    const char *selection = json_text_at(offer, "selection");
    g_autoptr(Evidence) own = selection[0] && scope_show(scope, selection, error)
                                  ? evidence_load(scope->database, error)
                                  : NULL;
    if (selection[0] && !own) {
        g_prefix_error(error, "the offer '%.60s': ", json_text_at(offer, "offer"));
        return false;
    }
    const json_t *sheet = card_find(all->catalogue, json_text_at(offer, "gpu"), NULL);
    const Card *device = sheet ? NULL : evidence_card(all, json_text_at(offer, "gpu"), NULL);
    const Offered offered = {json_text_at(offer, "gpu"), device ? *device : card_from_json(sheet),
                             sheet != NULL, (int)json_integer_value(json_object_get(offer, "gpus")),
                             own};
    put(offer, "card_watts", json_known_number(offered.card.watts));
    if (!database_run(scope->database,
                      "INSERT INTO temp.quoted VALUES (:offer, :gpu, :gpus, :servers, :price, "
                      ":currency, :watts, :card_watts)",
                      offer, NULL, error))
        return false;
    for (guint i = 0; i < mix->len; i++) {
        g_autoptr(json_t) time = offer_time(&offered, &g_array_index(mix, MixPart, i), all);
        json_object_set(time, "offer", json_object_get(offer, "offer"));
        put(time, "number", json_integer(i));
        if (!database_run(scope->database,
                          "INSERT INTO temp.offer_time VALUES (:offer, :number, :basis, :source, "
                          ":tool, :together,"
                          "  :seconds, :low, :high, :flags, :obstacle)",
                          time, NULL, error))
            return false;
    }
    return true;
}

// A merge can bring together what no file of quotes may hold.
static bool require_one_currency(const json_t *offers, GError **error) {
    const char *known = "";
    for (size_t i = 0; i < json_array_size(offers); i++) {
        const char *own = json_text_at(json_array_get(offers, i), "currency");
        if (own[0] && known[0] && !g_str_equal(own, known))
            return FAIL(
                error, ERROR_INPUT,
                "the imported offers are in mixed currencies, %s and %s; give a file with one",
                known, own);
        known = own[0] ? own : known;
    }
    return true;
}

bool cost_prepare(const Scope *scope, const CostQuestion *question, GError **error) {
    Database *database = scope->database;
    g_autoptr(json_t) offers = question->quotes
                                   ? load_quotes(database, question->quotes, error)
                                   : database_select(database, "SELECT * FROM offers", NULL, error);
    if (offers && json_array_size(offers) == 0)
        return FAIL(error, ERROR_INPUT,
                    "no quotes were imported; give their CSV file: gpuvet cost FILE, or for a "
                    "report --param quotes=FILE");
    if (!offers || !require_one_currency(offers, error) ||
        !database_script(database, tables_sql, error) ||
        !add_terms(database, question, json_text_at(json_array_get(offers, 0), "currency"),
                   error) ||
        !scope_show(scope, NULL, error))
        return false;
    g_autoptr(Evidence) all = evidence_load(database, error);
    g_autoptr(GArray) mix = g_array_new(false, true, sizeof(MixPart));
    g_array_set_clear_func(mix, clear_part);
    if (!all || !find_mix(all, question->work, mix, error) || !add_mix(database, mix, error))
        return false;
    if (mix->len * json_array_size(offers) > MOST_TIMES)
        return FAIL(error, ERROR_INPUT,
                    "offers times cases is at most %d; choose the cases with --work", MOST_TIMES);
    for (size_t i = 0; i < json_array_size(offers); i++)
        if (!add_offer(scope, all, mix, json_array_get(offers, i), error))
            return false;
    return scope_show(scope, NULL, error);
}
