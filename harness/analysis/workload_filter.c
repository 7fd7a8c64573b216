#include "analysis/workload_filter.h"

#include "base/text.h"
#include "registry.h"

#include <string.h>

enum { MOST_CANDIDATES = 8 };

static json_t *variables_of(const char *words) {
    g_auto(GStrv) parts = g_strsplit_set(words, " ,", -1);
    json_t *variables = json_object();
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) pair = g_strsplit(*part, "=", 2);
        if (pair[0])
            put(variables, pair[1] ? pair[0] : "name", json_text(pair[1] ? pair[1] : pair[0]));
    }
    return variables;
}

bool work_choice_parse(const char *text, WorkChoice *choice, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) around =
        g_regex_split_simple("[ ,]weight=([^ ,]*)", text_trim(valid), G_REGEX_CASELESS, 0);
    const guint count = g_strv_length(around);
    g_autofree char *rest = g_strconcat(count ? around[0] : "", count > 2 ? around[2] : "", NULL);
    g_autofree char *name = g_strndup(rest, strcspn(rest, " ,:"));
    const char *words = rest + strlen(name) + (rest[strlen(name)] != '\0');
    *choice = (WorkChoice){benchmark_find(name, error), .weight = 1};
    if (choice->benchmark && (count <= 3 || FAIL(error, ERROR_INPUT, "weight is given twice")) &&
        (count < 2 || parse_number(around[1], &choice->weight, error)))
        choice->params = choice->benchmark->describe_program
                             ? variables_of(words)
                             : params_from_words(choice->benchmark->params, words, error);
    if (!choice->params)
        g_prefix_error(error, "--work '%.60s': ", valid);
    return choice->params != NULL;
}

void work_choice_clear(WorkChoice *choice) {
    json_decref(choice->params);
}

static bool program_has(const json_t *params, const char *key, const char *text) {
    const json_t *variable = json_object_get(json_object_get(params, "vars"), key);
    g_autofree char *spelt = json_to_line(variable ? variable : json_object_get(params, "argv"));
    if (!variable)
        return spelt && g_str_equal(key, "name") && strstr(spelt, text);
    return g_str_equal(json_is_string(variable) ? json_string_value(variable) : spelt, text);
}

bool work_choice_matches(const WorkChoice *choice, const Known *known) {
    g_autoptr(json_t) params = known->benchmark == choice->benchmark
                                   ? json_loads(known_text(known, "params"), 0, NULL)
                                   : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (choice->params, key, value)
        if (known->seen.is_program ? !program_has(params, key, json_string_value(value))
                                   : !json_equal(json_object_get(params, key), value))
            return false;
    return params != NULL;
}

// A size or a shape is never taken for granted.
static int departures(const Known *known) {
    g_autoptr(json_t) params = json_loads(known_text(known, "params"), 0, NULL);
    int count = 0;
    for (const Param *param = known->benchmark->params; param->name; param++) {
        const Value usual = value_default(param);
        g_autoptr(json_t) spelt = value_to_json(param, &usual);
        count += (param->type == PARAM_CHOICE || param->type == PARAM_COUNT) &&
                 !param->names_a_tool && !json_equal(json_object_get(params, param->name), spelt);
    }
    return count;
}

static void explain(const WorkChoice *choice, const json_t *matches, const json_t *all,
                    GError **error) {
    const bool is_ambiguous = json_object_size(matches) > 0;
    g_autoptr(GString) list = g_string_new(NULL);
    const char *key = NULL;
    json_t *workload = NULL;
    size_t count = 0;
    json_object_foreach ((json_t *)(is_ambiguous ? matches : all), key, workload)
        if (count++ < MOST_CANDIDATES)
            g_string_append_printf(list, "%s'%s'", count > 1 ? ", " : "; there is ",
                                   json_string_value(workload));
    FAIL(error, ERROR_INPUT, "--work %s: %s%s%s", choice->benchmark->name,
         is_ambiguous ? "several cases match, so give more parameters" : "no result matches",
         list->str, count > MOST_CANDIDATES ? " and more" : "");
}

const Known *work_choice_find(const WorkChoice *choice, const Evidence *evidence, GError **error) {
    g_autoptr(json_t) nearest = json_object(), all = json_object();
    const Known *found = NULL;
    int fewest = G_MAXINT;
    for (guint i = 0; i < evidence->known->len; i++) {
        const Known *known = known_at(evidence, i);
        if (known->is_plain && known->benchmark == choice->benchmark)
            json_object_set(all, known_text(known, "workload_key"),
                            json_object_get(known->row, "workload"));
        if (!known->is_plain || !work_choice_matches(choice, known) || departures(known) > fewest)
            continue;
        if (departures(known) < fewest)
            json_object_clear(nearest);
        fewest = departures(found = known);
        json_object_set(nearest, known_text(known, "workload_key"),
                        json_object_get(known->row, "workload"));
    }
    if (json_object_size(nearest) == 1)
        return found;
    explain(choice, nearest, all, error);
    return NULL;
}
