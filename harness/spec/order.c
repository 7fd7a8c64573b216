#include "spec/order.h"

#include "api/conditions.h"
#include "base/hostlist.h"
#include "base/rates.h"
#include "base/text.h"
#include "spec/axis.h"
#include "spec/entry.h"
#include "spec/yaml_read.h"
#include "store/gpu_names.h"

#include <string.h>

typedef enum {
    TEXT,
    WORDS,
    VERSIONS,
    NODES,
    GPU_MODEL,
    COUNT,
    COUNT_FROM_ZERO,
    SWITCH,
    RATES,
    QUANTITY // a number with a unit, which the clause's own parser reads
} ClauseType;

typedef struct {
    const char *key;
    ClauseType type;
    RealParser parse;
} Clause;

enum { MOST_ENTRIES = 100, LARGEST_COUNT = 1000000 };

// "30 TFLOP/s" gives 30 and "TFLOP/s". The caller frees the unit.
static char *split_quantity(const char *text, double *number, GError **error) {
    g_autofree char *digits = g_strndup(text, strspn(text, "0123456789.,"));
    g_autofree char *rest = g_strdup(text + strlen(digits));
    return parse_number(digits[0] ? digits : text, number, error) ? g_strdup(text_trim(rest))
                                                                  : NULL;
}

static bool parse_watts(const char *text, double *watts, GError **error) {
    g_autofree char *unit = split_quantity(text, watts, error);
    return unit && (name_index((const char *[]){"", "W", "watts", NULL}, unit) >= 0 ||
                    FAIL(error, ERROR_INPUT, "'%.60s' is not a power, such as 700W", text));
}

// A bare 80 is meant in gigabytes, and every card would pass it.
static bool parse_memory(const char *text, double *bytes, GError **error) {
    uint64_t size = 0;
    const bool is_size = parse_size(text, &size, error);
    *bytes = (double)size;
    return is_size &&
           (size >= 1 << 20 || FAIL(error, ERROR_INPUT, "'%.60s' needs a unit, as in 80GiB", text));
}

// Networks are sold in bits. "400GB/s" is as likely a slip as a rate in bytes, so it is refused.
static bool parse_gigabits(const char *text, double *gigabits, GError **error) {
    g_autofree char *unit = split_quantity(text, gigabits, NULL);
    return (unit && *gigabits > 0 &&
            g_regex_match_simple("^g((?-i:b)|bits?)?(\\h?/\\h?s(ec)?|ps|e)?$", unit,
                                 G_REGEX_CASELESS, 0)) ||
           FAIL(error, ERROR_INPUT, "'%.60s' is not a rate in gigabits, such as 400Gb/s", text);
}

static const Clause clauses[] = {{"nodes", NODES, NULL},
                                 {"cpu", WORDS, NULL},
                                 {"host_cores", COUNT, NULL},
                                 {"host_memory", QUANTITY, parse_memory},
                                 {"gpu", GPU_MODEL, NULL},
                                 {"gpus", COUNT, NULL},
                                 {"gpu_memory", QUANTITY, parse_memory},
                                 {"driver", VERSIONS, NULL},
                                 {"vbios", VERSIONS, NULL},
                                 {"link_generation", COUNT, NULL},
                                 {"link_width", COUNT, NULL},
                                 {"nvlinks", COUNT_FROM_ZERO, NULL},
                                 {"nics", COUNT, NULL},
                                 {"nic_rate", QUANTITY, parse_gigabits},
                                 {"ecc", SWITCH, NULL},
                                 {"mig", SWITCH, NULL},
                                 {"power_limit", QUANTITY, parse_watts},
                                 {"rates", RATES, NULL},
                                 {"max_spread", QUANTITY, parse_tolerance},
                                 {"max_errors", COUNT_FROM_ZERO, NULL},
                                 {"max_remapped_rows", COUNT_FROM_ZERO, NULL},
                                 {"max_temperature", QUANTITY, parse_celsius},
                                 {"burn_in", QUANTITY, parse_period},
                                 {"max_age", QUANTITY, parse_period},
                                 {"name", TEXT, NULL}};

enum { CLAUSES = G_N_ELEMENTS(clauses) };

// The unit of the benchmark `command` is known only from its results, so it is compared with theirs
// later.
static bool read_least(const char *text, const Benchmark *benchmark, json_t *rate, GError **error) {
    double number = 0;
    g_autofree char *unit = split_quantity(text, &number, error);
    if (!unit)
        return false;
    if (g_str_equal(unit, "%"))
        return json_put(rate, "share", json_real(number / 100));
    if (benchmark->describe_program && unit[0])
        json_put(rate, "unit", json_text(unit));
    const double factor = benchmark->describe_program ? 1 : rate_factor(unit, benchmark->unit);
    return factor > 0 ? json_put(rate, "least", json_real(number * factor))
                      : FAIL(error, ERROR_INPUT,
                             "'%.60s' is neither a rate, such as 100 %s, nor a share of the data "
                             "sheet's, such as 85%%",
                             text, benchmark->unit);
}

static bool read_parameter(const Param *param, const YamlNode *node, json_t *into, GError **error) {
    Value value;
    if (!node)
        return true;
    if (param->type == PARAM_AXES && node->kind == YAML_MAP) {
        json_t *variables = json_object();
        json_put(into, param->name, variables);
        for (size_t i = 0; i < yaml_count(node); i++)
            if (!read_text(yaml_key(node, i), param->name, error) ||
                !read_text(yaml_value(node, i), param->name, error) ||
                !json_put(variables, yaml_key(node, i)->text, json_text(yaml_value(node, i)->text)))
                return false;
        return true;
    }
    if (param->type > PARAM_TEXT)
        return FAIL_AT(error, node->location,
                       "an order cannot choose by %s; a map of vars, or the unit, can",
                       param->name);
    return read_param_value(param, node, &value, error) &&
           json_put(into, param->name,
                    value_is_omitted(param, &value) ? json_null() : value_to_json(param, &value));
}

// Each condition that the rate names, with the value that a result's `changed_conditions` would
// have. A default is left out there, so it is null here.
static json_t *read_conditions(const YamlNode *const *given, GError **error) {
    Value values[CONDITION_COUNT];
    g_autoptr(json_t) conditions = json_object();
    for (Condition i = 0; i < CONDITION_COUNT; i++) {
        const Param *param = &condition_params[i];
        if (!given[i])
            continue;
        if (!read_param_value(param, given[i], &values[i], error))
            return NULL;
        json_put(conditions, param->name,
                 condition_is_default(values, i) ? json_null() : value_to_json(param, &values[i]));
    }
    return g_steal_pointer(&conditions);
}

// Returns the rate's label in the order's own words, such as "stream kernel=triad size=1GiB".
static json_t *label_of(const YamlNode *node, const Benchmark *benchmark) {
    g_autoptr(GString) label = g_string_new(benchmark->name);
    for (size_t i = 0; i < yaml_count(node); i++)
        if (yaml_value(node, i)->kind == YAML_SCALAR &&
            name_index((const char *[]){"benchmark", "at_least", NULL}, yaml_key(node, i)->text) <
                0)
            g_string_append_printf(label, " %s=%s", yaml_key(node, i)->text,
                                   yaml_value(node, i)->text);
    return json_text(label->str);
}

static json_t *read_rate(const YamlNode *node, GError **error) {
    enum { BENCHMARK, AT_LEAST, BACKEND, CONDITIONS, PARAMS = CONDITIONS + CONDITION_COUNT };
    const YamlNode *named = find_key(node, "benchmark");
    if (!named || !find_key(node, "at_least")) {
        FAIL_AT(error, node->location,
                "a rate needs benchmark and at_least, as in {benchmark: stream, at_least: 85%%}");
        return NULL;
    }
    const Benchmark *benchmark = read_benchmark_name(named, error);
    if (!benchmark)
        return NULL;
    const char *keys[PARAMS + MAX_PARAMS + 1] = {"benchmark", "at_least", "backend"};
    const YamlNode *given[G_N_ELEMENTS(keys)] = {0};
    for (size_t i = 0; i < CONDITION_COUNT + params_count(benchmark->params); i++)
        keys[CONDITIONS + i] = i < CONDITION_COUNT ? condition_params[i].name
                                                   : benchmark->params[i - CONDITION_COUNT].name;
    g_autoptr(json_t) rate = json_pack("{ss s{}}", "benchmark", benchmark->name, "params");
    const Param backend = {"backend", PARAM_CHOICE,
                           CHOICES(backend_names[BACKEND_CUDA], backend_names[BACKEND_OPENCL])};
    bool ok = read_keys(node, "a rate", keys, given, error) &&
              read_text(given[AT_LEAST], "at_least", error) &&
              (read_least(given[AT_LEAST]->text, benchmark, rate, error) ||
               error_add_key(given[AT_LEAST], "at_least", error)) &&
              read_parameter(&backend, given[BACKEND], rate, error) &&
              json_put(rate, "at_least", json_text(given[AT_LEAST]->text));
    ok = ok && json_put(rate, "conditions", read_conditions(&given[CONDITIONS], error));
    for (size_t i = 0; ok && benchmark->params[i].name; i++)
        ok = read_parameter(&benchmark->params[i], given[PARAMS + i],
                            json_object_get(rate, "params"), error);
    return ok && json_put(rate, "label", label_of(node, benchmark)) ? g_steal_pointer(&rate) : NULL;
}

static bool check_list_length(const YamlNode *node, const char *key, GError **error) {
    return (yaml_list_length(node) > 0 && yaml_list_length(node) <= MOST_ENTRIES) ||
           FAIL_AT(error, node->location, "%s takes from 1 to %d entries", key, MOST_ENTRIES);
}

static json_t *read_rates(const YamlNode *node, GError **error) {
    if (!check_list_length(node, "rates", error))
        return NULL;
    g_autoptr(json_t) rates = json_array();
    for (size_t i = 0; i < yaml_list_length(node); i++)
        if (json_array_append_new(rates, read_rate(yaml_list_item(node, i), error)) != 0)
            return NULL;
    return g_steal_pointer(&rates);
}

// The nodes are a number, a host list, or a list of host lists.
static json_t *read_nodes(const YamlNode *node, GError **error) {
    int count = 0;
    if (node->kind == YAML_SCALAR && (g_ascii_isdigit(node->text[0]) || node->text[0] == '-') &&
        !strpbrk(node->text, "abcdefghijklmnopqrstuvwxyz["))
        return read_count(node, "nodes", 1, MAX_HOSTS, &count, error) ? json_integer(count) : NULL;
    g_autoptr(json_t) names = json_array();
    for (size_t i = 0; i < yaml_list_length(node) && json_array_size(names) <= MAX_HOSTS; i++) {
        const YamlNode *item = yaml_list_item(node, i);
        if (!read_text(item, "nodes", error))
            return NULL;
        g_autoptr(GPtrArray) expanded = hostlist_expand(item->text, error);
        if (!expanded) {
            error_add_key(item, "nodes", error);
            return NULL;
        }
        for (guint n = 0; n < expanded->len; n++)
            json_array_append_new(names, json_text(expanded->pdata[n]));
    }
    if (json_array_size(names) > 0 && json_array_size(names) <= MAX_HOSTS)
        return g_steal_pointer(&names);
    FAIL_AT(error, node->location, "nodes takes from 1 to %d names", MAX_HOSTS);
    return NULL;
}

static json_t *read_gpu_model(const YamlNode *node, const json_t *models, GError **error) {
    if (!read_text(node, "gpu", error))
        return NULL;
    const json_t *model = gpu_model_find(models, node->text, error);
    return model || error_add_key(node, "gpu", error) ? json_incref(json_object_get(model, "gpu"))
                                                      : NULL;
}

// A text pasted from a quote has no-break spaces and trademark signs, which no machine reports.
static json_t *read_words(const YamlNode *node, const char *key, GError **error) {
    if (!read_text(node, key, error))
        return NULL;
    g_autoptr(GRegex) gaps = g_regex_new("[\\h\\v®™]+", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(gaps, node->text, -1, 0, " ", 0, NULL);
    if (g_strstrip(words)[0])
        return json_text(words);
    FAIL_AT(error, node->location, "%s needs a value, and has only spaces", key);
    return NULL;
}

// No card reports "R550", "550.x", ">=550" or "550, 560", so a sound delivery would fail on them.
static json_t *read_version(const YamlNode *node, const char *key, GError **error) {
    g_autoptr(json_t) version = read_words(node, key, error);
    if (!version || !g_regex_match_simple(
                        "^([rv]\\d|[<>=~^≤≥])|(\\.x|[*+])$|^[[:xdigit:].]+ ?([,;/]|(or|and|to) )",
                        json_string_value(version), G_REGEX_CASELESS, 0))
        return g_steal_pointer(&version);
    FAIL_AT(error, node->location,
            "%s: '%.60s' is not one version. Write the version alone, or a list in [brackets]%s",
            key, node->text,
            g_str_equal(key, "driver") ? "; [550, 560] accepts every 550.* and 560.* driver" : "");
    return NULL;
}

// One version, or a list. A version such as 550.90 must not become a number.
static json_t *read_versions(const YamlNode *node, const char *key, GError **error) {
    if (!check_list_length(node, key, error))
        return NULL;
    g_autoptr(json_t) versions = json_array();
    for (size_t i = 0; i < yaml_list_length(node); i++)
        if (json_array_append_new(versions, read_version(yaml_list_item(node, i), key, error)) != 0)
            return NULL;
    return g_steal_pointer(&versions);
}

static json_t *read_clause(const YamlNode *node, const Clause *clause, const json_t *models,
                           GError **error) {
    const char *key = clause->key;
    int count = 0;
    double real = 0;
    bool on = false;
    switch (clause->type) {
    case TEXT:
        return read_text(node, key, error) ? json_text(node->text) : NULL;
    case WORDS:
        return read_words(node, key, error);
    case VERSIONS:
        return read_versions(node, key, error);
    case NODES:
        return read_nodes(node, error);
    case GPU_MODEL:
        return read_gpu_model(node, models, error);
    case RATES:
        return read_rates(node, error);
    case COUNT:
    case COUNT_FROM_ZERO:
        return read_count(node, key, clause->type == COUNT, LARGEST_COUNT, &count, error)
                   ? json_integer(count)
                   : NULL;
    case SWITCH:
        return read_switch(node, key, &on, error) ? json_string(on ? "on" : "off") : NULL;
    case QUANTITY:
        break;
    }
    return read_real(node, key, clause->parse, &real, error) ? json_real(real) : NULL;
}

json_t *order_parse(const char *path, const char *text, const json_t *models, GError **error) {
    const char *keys[CLAUSES + 1] = {0};
    const YamlNode *given[CLAUSES + 1];
    for (size_t i = 0; i < CLAUSES; i++)
        keys[i] = clauses[i].key;
    g_auto(YamlDocument) document;
    yaml_document_init(&document);
    const YamlNode *root = yaml_document_parse(&document, (FileLocation){path, 1, 1}, text, error);
    if (!root || !read_keys(root, "an order", keys, given, error))
        return NULL;
    g_autoptr(json_t) order = json_object();
    for (size_t i = 0; i < CLAUSES; i++)
        if (given[i] &&
            !json_put(order, keys[i], read_clause(given[i], &clauses[i], models, error)))
            return NULL;
    if (json_object_size(order) > (json_object_get(order, "name") != NULL))
        return g_steal_pointer(&order);
    FAIL_AT(error, root->location, "the order has no clause, so nothing could fail");
    return NULL;
}
