#include "import/quotes.h"

#include "base/csv.h"
#include "base/locale_number.h"
#include "base/text.h"
#include "import/rent.h"
#include "store/gpu_names.h"

#include <math.h>
#include <string.h>

enum { OFFER, PRICE, PER, GPU, GPUS, SERVERS, WATTS, CURRENCY, SELECTION, HOST, TAG, VENDOR };
enum { MOST_UNITS = 1000000 };

#define CURRENCIES "usd|eur|gbp|chf|cad|aud|jpy|cny|inr|sek|nok|dkk|pln"
#define MONEY "price|cost|rental|rent|rate|fee|" CURRENCIES "|\\p{Sc}"
// What a rent's heading may say besides its period. "Price (with a year of support)" is no rent's.
// A word comes before any shorter one that it starts with.
#define RENT_WORDS                                                                                 \
    "euros?|(ex|in)cl|" MONEY "|total|net|list|ex|in|us|spot|on.demand|reserved|vat|[\\W_]"

static const CsvColumn columns[] = {
    [OFFER] = {"offer", "(offer|quote|bid)(name)?|name"},
    [PRICE] = {"price", "(total|net|list)?(price|cost)(in)?(" CURRENCIES ")?", true, true,
               "^(?=.*(" MONEY "))(?=.*(?<![a-z])(" RENT_PERIODS ")(?![a-z]))"
               "(?>" RENT_PERIODS "|" RENT_UNITS "|per|" RENT_WORDS ")+$"},
    [PER] = {"per", "(price|billed)?per|billing(period|cycle)?"},
    [GPU] = {"gpu", "gpu(model|type|name)?|card|model|device", true},
    [GPUS] = {"gpus",
              "((numberof|noof|num|n)?gpus|gpu(count|qty|quantity))((per|a|each)?(server|node))?",
              .is_numeric = true},
    [SERVERS] = {"servers", "(numberof|noof|num|n)?(servers|nodes)|(server|node)count|quantity|qty",
                 .is_numeric = true},
    [WATTS] = {"watts", "(watts|wattage|power(draw)?(w|watts)?)((per|a)?(server|node))?",
               .is_numeric = true},
    [CURRENCY] = {"currency"},
    [SELECTION] = {"selection", "selection|measured(on|under)?"},
    [HOST] = {"host"},
    [TAG] = {"tag"},
    [VENDOR] = {"vendor", "vendor|supplier"},
    {0}};

static const char currency_word[] = "[a-z]*\\p{Sc}|[a-z]+";

bool quotes_recognise(const char *text) {
    return csv_table_has_header(text, columns);
}

static gboolean drop_currency(const GMatchInfo *match, GString *rest, void *unused G_GNUC_UNUSED) {
    g_autofree char *word = g_match_info_fetch(match, 0);
    g_string_append(rest, price_set_currency(&(Price){0}, word) ? "" : word);
    return false;
}

static char *without_currencies(const char *heading) {
    g_autoptr(GRegex) regex = g_regex_new(currency_word, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_eval(regex, heading, -1, 0, 0, drop_currency, NULL, NULL);
}

// "Price (per GPU)" or "Power (kW)" would be read as something that it is not. `rent` is set from a
// heading such as "Price ($/hr)".
static bool check_headings(const CsvTable *csv, Rent *rent, GError **error) {
    g_autofree char *heading = g_strdelimit(g_strdup(csv_table_heading(csv, PRICE)), "_", ' ');
    g_autofree char *price = rent_take(heading, rent);
    g_autofree char *words = without_currencies(price);
    if (rent->period && !g_regex_match_simple("^(?>" RENT_WORDS ")*$", words, G_REGEX_CASELESS, 0))
        return FAIL_IN(error, csv, 0, PRICE,
                       "the heading '%.40s' could be a purchase's or a rent's; write Price, or as "
                       "in 'Price per hour' or 'Price per GPU hour'",
                       heading);
    static const struct {
        int column;
        const char *pattern, *meaning;
    } misleading[] = {{PRICE,
                       "\\b(per|each|unit|[kmt](eur|usd|gbp|chf)?|1?000s?|thousands?|mio|millions?|"
                       "(hour|week|month|quarter|year)(ly)?|annual|daily|p\\.?a|pcm)\\b|/",
                       "that of the whole offer"},
                      {WATTS, "\\b(kw|gpu|card|total)\\b", "that of one server, in watts"},
                      {GPUS, "\\btotal\\b", "those of one server"}};
    for (size_t i = 0; i < G_N_ELEMENTS(misleading); i++)
        if (g_regex_match_simple(misleading[i].pattern,
                                 misleading[i].column == PRICE
                                     ? price
                                     : csv_table_heading(csv, misleading[i].column),
                                 G_REGEX_CASELESS, 0))
            return FAIL_IN(error, csv, 0, misleading[i].column,
                           "the heading is '%.40s', and the figure must be %s",
                           csv_table_heading(csv, misleading[i].column), misleading[i].meaning);
    return csv_table_rows(csv) <= MAX_OFFERS ||
           FAIL_IN(error, csv, MAX_OFFERS, OFFER, "a file holds at most %d offers", MAX_OFFERS);
}

static bool read_currency_of_heading(const CsvTable *csv, Price *price, GError **error) {
    g_autoptr(GRegex) regex = g_regex_new(currency_word, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, csv_table_heading(csv, PRICE), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        const size_t skipped = g_ascii_strncasecmp(word, "price", 5) == 0 ? 5 : 0;
        Price named = {0};
        if (price_set_currency(&named, word + skipped) &&
            !price_join_currency(price, named.currency, error))
            return csv_table_add_location(csv, 0, PRICE, error);
    }
    return true;
}

// Support and licences are sold by the year, so that period says nothing of the price.
static bool is_period_of_rent(const char *text) {
    Rent rent = {0};
    return strlen(text) > 1 && rent_parse(text, &rent, NULL) &&
           (rent.period == PERIOD_HOUR || rent.period == PERIOD_MONTH);
}

// Returns the amount without the words for its period. `rent` starts as the heading's.
static char *read_rent(const CsvTable *csv, size_t row, Rent *rent, GError **error) {
    Rent of_price = {0}, of_column = {0};
    g_autofree char *amount = rent_take(csv_table_text(csv, row, PRICE), &of_price);
    if (!rent_parse(csv_table_text(csv, row, PER), &of_column, error)) {
        csv_table_add_location(csv, row, PER, error);
        return NULL;
    }
    if (!rent_join(rent, of_column, error) || !rent_join(rent, of_price, error)) {
        csv_table_add_location(csv, row, PRICE, error);
        return NULL;
    }
    const char *unread = rent->period ? NULL : csv_table_find_unread(csv, row, is_period_of_rent);
    if (!unread)
        return g_steal_pointer(&amount);
    FAIL(error, ERROR_INPUT,
         "the column '%.40s' suggests that this is a rent; if so, call that column per, and if "
         "not, add a column per that says purchase",
         unread);
    csv_table_add_location(csv, row, PRICE, error);
    return NULL;
}

// `price` has the heading's currency, and `all` that of the rows so far. The offer has its counts.
static bool read_price(const CsvTable *csv, size_t row, Price price, Rent rent, Price *all,
                       json_t *offer, GError **error) {
    const char *code = csv_table_text(csv, row, CURRENCY);
    Price stated = {0};
    if (code[0] && !price_set_currency(&stated, code))
        return FAIL_IN(error, csv, row, CURRENCY, "'%.20s' is no code such as USD, and no sign",
                       code);
    g_autofree char *amount = read_rent(csv, row, &rent, error);
    if (!amount)
        return false;
    price.is_hourly = rent.period == PERIOD_HOUR;
    if (!price_join_currency(&price, stated.currency, error) ||
        !price_parse(amount, csv_table_decimal_mark(csv), &price, error) ||
        !price_join_currency(all, price.currency, error))
        return csv_table_add_location(csv, row, PRICE, error);
    if (rent.unit != RENT_OF_OFFER)
        price.amount *= json_number_at(offer, "servers");
    if (rent.unit == RENT_OF_GPU)
        price.amount *= json_number_at(offer, "gpus");
    return json_put(offer, "price", json_real(price.amount)) &&
           json_put(offer, "per", json_text_or_null(rent_period_name(rent)));
}

static bool read_units(const CsvTable *csv, size_t row, int column, json_t *offer, GError **error) {
    double count = 1;
    return csv_table_number(csv, row, column, &count, error) &&
           (count >= 1 && count <= MOST_UNITS && count == floor(count)
                ? json_put(offer, columns[column].name, json_integer((json_int_t)count))
                : FAIL_IN(error, csv, row, column, "the value must be a whole number from 1 to %d",
                          MOST_UNITS));
}

// On an invoice, the price beside a quantity is that of one unit.
static bool check_quantity(const CsvTable *csv, size_t row, const json_t *offer, GError **error) {
    return json_integer_value(json_object_get(offer, "servers")) == 1 ||
           !g_regex_match_simple("^\\W*q", csv_table_heading(csv, SERVERS), G_REGEX_CASELESS, 0) ||
           g_regex_match_simple("total", csv_table_heading(csv, PRICE), G_REGEX_CASELESS, 0) ||
           FAIL_IN(error, csv, row, PRICE,
                   "beside a quantity, this could be the price of one or of all; give that of "
                   "all, and call the column 'Total price'");
}

static bool read_watts(const CsvTable *csv, size_t row, json_t *offer, GError **error) {
    g_autoptr(GRegex) regex = g_regex_new("\\s?(k?)W(?:atts?)?$", G_REGEX_CASELESS, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(regex, csv_table_text(csv, row, WATTS), 0);
    double watts = 0;
    if (parts[0] && !locale_number_parse(parts[0], csv_table_decimal_mark(csv), &watts, error))
        return csv_table_add_location(csv, row, WATTS, error);
    watts *= parts[0] && parts[1] && parts[1][0] ? 1000 : 1;
    return (watts == 0 || watts >= 20 ||
            FAIL_IN(error, csv, row, WATTS, "no server draws %g W; are they kilowatts?", watts)) &&
           json_put(offer, "watts", json_number_or_null(watts));
}

static bool read_selection(const CsvTable *csv, size_t row, json_t *offer, GError **error) {
    g_autoptr(GString) selection = g_string_new(NULL);
    for (int column = SELECTION; column <= TAG; column++) {
        const char *text = csv_table_text(csv, row, column);
        // report/filter.c knows the kinds of term. A tag's key may have a colon of its own.
        const bool has_kind =
            g_regex_match_simple(column == TAG ? "^tag:." : "^[a-z]+:.", text, G_REGEX_CASELESS, 0);
        if (column == TAG && text[0] && !strchr(text, '='))
            return FAIL_IN(error, csv, row, TAG, "expected KEY=VALUE, such as vendor=acme");
        if (text[0])
            g_string_append_printf(selection, "%s%s%s", selection->len ? "," : "",
                                   has_kind                              ? ""
                                   : column != HOST && strchr(text, '=') ? "tag:"
                                                                         : "host:",
                                   text);
    }
    return json_put(offer, "selection", json_text_or_null(selection->str));
}

// Returns the GPU's name after a count such as "8x", which must agree with the column gpus.
static const char *take_count(const CsvTable *csv, size_t row, json_t *offer, GError **error) {
    const char *text = csv_table_text(csv, row, GPU);
    g_autoptr(GRegex) regex =
        g_regex_new("^[1-9]\\d?\\s*[x×]\\s*(?=\\S)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, NULL, &end))
        return text;
    const json_int_t count = g_ascii_strtoll(text, NULL, 10);
    if (!csv_table_text(csv, row, GPUS)[0])
        json_put(offer, "gpus", json_integer(count));
    if (json_integer_value(json_object_get(offer, "gpus")) == count)
        return text + end;
    FAIL(error, ERROR_INPUT, "'%.40s' disagrees with the column gpus", text);
    csv_table_add_location(csv, row, GPU, error);
    return NULL;
}

static bool read_gpu(const CsvTable *csv, size_t row, const char *name, const json_t *models,
                     const json_t *devices, json_t *offer, GError **error) {
    if (!name[0])
        return FAIL_IN(error, csv, row, GPU, "the value is missing");
    g_autoptr(GError) problem = NULL;
    const json_t *model = gpu_model_find(models, name, &problem);
    bool is_known = model || json_is_string(json_object_get(offer, "selection"));
    for (size_t i = 0; i < json_array_size(devices); i++)
        is_known = is_known ||
                   g_ascii_strcasecmp(json_text_at(json_array_get(devices, i), "name"), name) == 0;
    if (strstr(json_text_at(model, "gpu"), "(1 ") && !strchr(name, '('))
        log_notice("%s:%zu: a board of the %.60s has several chips, and the column gpus must count "
                   "each",
                   csv_table_location(csv, row, GPU).source, csv_table_location(csv, row, GPU).line,
                   name);
    return is_known ? json_put(offer, "gpu", json_text(model ? json_text_at(model, "gpu") : name))
                    : FAIL_IN(error, csv, row, GPU, "%s", problem->message);
}

// Without a column of names, an offer is named after its vendor and its GPU.
static bool read_name(const CsvTable *csv, size_t row, json_t *taken, json_t *offer,
                      GError **error) {
    g_autofree char *made =
        g_strjoin(" ", csv_table_text(csv, row, VENDOR), csv_table_text(csv, row, GPU), NULL);
    const char *name =
        csv_table_heading(csv, OFFER)[0] ? csv_table_text(csv, row, OFFER) : g_strchug(made);
    if (!name[0])
        return FAIL_IN(error, csv, row, OFFER, "the offer has no name");
    if (json_object_get(taken, name))
        return FAIL_IN(error, csv, row, OFFER,
                       "there are two offers called '%.60s'; give each its own name", name);
    return json_put(taken, name, json_true()) && json_put(offer, "offer", json_text(name));
}

json_t *quotes_parse(const char *path, const char *text, const json_t *models,
                     const json_t *devices, GError **error) {
    g_autoptr(CsvTable) csv = csv_table_parse(path, text, columns, error);
    Price of_heading = {0}, all = {0};
    Rent rent = {0};
    if (!csv || !check_headings(csv, &rent, error) ||
        !read_currency_of_heading(csv, &of_heading, error))
        return NULL;
    g_autoptr(json_t) offers = json_array(), names = json_object();
    for (size_t row = 0; row < csv_table_rows(csv); row++) {
        json_t *offer = json_object();
        json_array_append_new(offers, offer);
        const char *gpu = NULL;
        if (!read_units(csv, row, GPUS, offer, error) ||
            !read_units(csv, row, SERVERS, offer, error) ||
            !(gpu = take_count(csv, row, offer, error)) ||
            !read_price(csv, row, of_heading, rent, &all, offer, error) ||
            !read_name(csv, row, names, offer, error) || !check_quantity(csv, row, offer, error) ||
            !read_watts(csv, row, offer, error) || !read_selection(csv, row, offer, error) ||
            !read_gpu(csv, row, gpu, models, devices, offer, error))
            return NULL;
    }
    for (size_t i = 0; i < json_array_size(offers); i++)
        json_put(json_array_get(offers, i), "currency",
                 json_text_or_null(g_str_equal(all.currency, "$") ? "USD" : all.currency));
    csv_table_log_unread(csv);
    return g_steal_pointer(&offers);
}
