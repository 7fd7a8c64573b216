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
            json_put(variables, pair[1] ? pair[0] : "name", json_text(pair[1] ? pair[1] : pair[0]));
    }
    return variables;
}

bool workload_filter_parse(const char *text, WorkloadFilter *filter, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    // A decimal comma stays in the weight, so that 1,5 is refused and not read as 1.
    g_auto(GStrv) around = g_regex_split_simple("[ ,]weight *= *((?:[^ ,]|,(?=\\d))*)",
                                                text_trim(valid), G_REGEX_CASELESS, 0);
    const guint count = g_strv_length(around);
    g_autofree char *rest = g_strconcat(count ? around[0] : "", count > 2 ? around[2] : "", NULL);
    g_autofree char *name = g_strndup(rest, strcspn(rest, " ,:"));
    const char *words = rest + strlen(name) + (rest[strlen(name)] != '\0');
    *filter = (WorkloadFilter){benchmark_find(name, error), .weight = 1};
    if (filter->benchmark && (count <= 3 || FAIL(error, ERROR_INPUT, "weight is given twice")) &&
        (count < 2 || parse_number(around[1], &filter->weight, error)))
        filter->params = filter->benchmark->describe_program
                             ? variables_of(words)
                             : params_from_words(filter->benchmark->params, words, error);
    if (!filter->params)
        g_prefix_error(error, "--work '%.60s': ", valid);
    return filter->params != NULL;
}

void workload_filter_clear(WorkloadFilter *filter) {
    json_decref(filter->params);
}

void workload_filter_default_precision(WorkloadFilter *filter, const char *precision) {
    if (!precision || json_object_get(filter->params, "precision"))
        return;
    for (const Param *param = filter->benchmark->params; param->name; param++)
        if (g_str_equal(param->name, "precision") && name_index(param->choices, precision) >= 0)
            json_put(filter->params, "precision", json_text(precision));
}

static bool program_has(const json_t *params, const char *key, const char *text) {
    const json_t *variable = json_object_get(json_object_get(params, "vars"), key);
    g_autofree char *formatted =
        json_to_line(variable ? variable : json_object_get(params, "argv"));
    if (!variable)
        return formatted && g_str_equal(key, "name") && strstr(formatted, text);
    return g_str_equal(json_is_string(variable) ? json_string_value(variable) : formatted, text);
}

bool workload_filter_matches(const WorkloadFilter *filter, const Measurement *measurement) {
    g_autoptr(json_t) params = measurement->benchmark == filter->benchmark
                                   ? json_loads(measurement_string(measurement, "params"), 0, NULL)
                                   : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (filter->params, key, value)
        if (measurement->observed.is_program ? !program_has(params, key, json_string_value(value))
                                             : !json_equal(json_object_get(params, key), value))
            return false;
    return params != NULL;
}

int workload_count_non_defaults(const Measurement *measurement) {
    g_autoptr(json_t) params = json_loads(measurement_string(measurement, "params"), 0, NULL);
    int count = 0;
    for (const Param *param = measurement->benchmark->params; param->name; param++) {
        const Value usual = value_default(param);
        g_autoptr(json_t) formatted = value_to_json(param, &usual);
        count += (param->type == PARAM_CHOICE || param->type == PARAM_COUNT) &&
                 !param->excluded_from_key &&
                 !json_equal(json_object_get(params, param->name), formatted);
    }
    return count;
}

static void fail_with_candidates(const WorkloadFilter *filter, const json_t *matches,
                                 const json_t *all, GError **error) {
    const bool is_ambiguous = json_object_size(matches) > 0;
    g_autoptr(GString) list = g_string_new(NULL);
    const char *key = NULL;
    json_t *workload = NULL;
    size_t count = 0;
    json_object_foreach ((json_t *)(is_ambiguous ? matches : all), key, workload)
        if (count++ < MOST_CANDIDATES)
            g_string_append_printf(list, "%s'%s'", count > 1 ? ", " : "; there is ",
                                   json_string_value(workload));
    FAIL(error, ERROR_INPUT, "--work %s: %s%s%s", filter->benchmark->name,
         is_ambiguous ? "several cases match, so give more parameters" : "no result matches",
         list->str, count > MOST_CANDIDATES ? " and more" : "");
}

const Measurement *workload_filter_find(const WorkloadFilter *filter,
                                        const MeasurementSet *measurements, GError **error) {
    g_autoptr(json_t) nearest = json_object(), all = json_object();
    const Measurement *found = NULL;
    int fewest = G_MAXINT;
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        if (measurement->is_plain && measurement->benchmark == filter->benchmark)
            json_object_set(all, measurement_string(measurement, "workload_key"),
                            json_object_get(measurement->row, "workload"));
        if (!measurement->is_plain || !workload_filter_matches(filter, measurement) ||
            workload_count_non_defaults(measurement) > fewest)
            continue;
        if (workload_count_non_defaults(measurement) < fewest)
            json_object_clear(nearest);
        fewest = workload_count_non_defaults(found = measurement);
        json_object_set(nearest, measurement_string(measurement, "workload_key"),
                        json_object_get(measurement->row, "workload"));
    }
    if (json_object_size(nearest) == 1)
        return found;
    fail_with_candidates(filter, nearest, all, error);
    return NULL;
}
