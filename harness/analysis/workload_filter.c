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
        g_prefix_error(error, "'%.60s': ", valid);
    return filter->params != NULL;
}

bool workload_filter_parse_option(const char *text, WorkloadFilter *filter, GError **error) {
    if (workload_filter_parse(text, filter, error))
        return true;
    g_prefix_error(error, "--work ");
    return false;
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

// Also has the defaults that a result leaves out.
static json_t *all_params(const Measurement *measurement) {
    json_t *params = measurement_params(measurement);
    for (const Param *param = measurement->benchmark->params; params && param->name; param++)
        if (param->omitted_at_default && !json_object_get(params, param->name)) {
            const Value usual = value_default(param);
            json_put(params, param->name, value_to_json(param, &usual));
        }
    return params;
}

bool workload_filter_matches(const WorkloadFilter *filter, const Measurement *measurement) {
    g_autoptr(json_t) params =
        measurement->benchmark == filter->benchmark ? all_params(measurement) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (filter->params, key, value)
        if (measurement->observed.is_program ? !program_has(params, key, json_string_value(value))
                                             : !json_equal(json_object_get(params, key), value))
            return false;
    return params != NULL;
}

static int count_non_defaults(const Measurement *measurement) {
    g_autoptr(json_t) params = all_params(measurement);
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

GPtrArray *nearest_to_defaults(const GPtrArray *measurements) {
    GPtrArray *nearest = g_ptr_array_new();
    int fewest = G_MAXINT;
    for (guint i = 0; i < measurements->len; i++) {
        const int count = count_non_defaults(measurements->pdata[i]);
        if (count < fewest)
            g_ptr_array_set_size(nearest, 0);
        fewest = MIN(fewest, count);
        if (count == fewest)
            g_ptr_array_add(nearest, measurements->pdata[i]);
    }
    return nearest;
}

// Returns an object with the label of each different workload, under its key.
static json_t *workload_labels(const GPtrArray *measurements) {
    json_t *labels = json_object();
    for (guint i = 0; i < measurements->len; i++) {
        const Measurement *measurement = measurements->pdata[i];
        json_object_set(labels, measurement_string(measurement, "workload_key"),
                        json_object_get(measurement->row, "workload"));
    }
    return labels;
}

static char *list_candidates(json_t *labels) {
    GString *list = g_string_new(NULL);
    const char *key = NULL;
    json_t *label = NULL;
    size_t count = 0;
    json_object_foreach (labels, key, label)
        if (count++ < MOST_CANDIDATES)
            g_string_append_printf(list, "%s'%s'", count > 1 ? ", " : "; there is ",
                                   json_string_value(label));
    return g_string_free(g_string_append(list, count > MOST_CANDIDATES ? " and more" : ""), false);
}

const Measurement *workload_filter_find(const WorkloadFilter *filter, const GPtrArray *measurements,
                                        const char *noun, GError **error) {
    g_autoptr(GPtrArray) of_benchmark = g_ptr_array_new(), matches = g_ptr_array_new();
    for (guint i = 0; i < measurements->len; i++) {
        Measurement *measurement = measurements->pdata[i];
        if (!measurement->is_plain || measurement->benchmark != filter->benchmark)
            continue;
        g_ptr_array_add(of_benchmark, measurement);
        if (workload_filter_matches(filter, measurement))
            g_ptr_array_add(matches, measurement);
    }
    g_autoptr(GPtrArray) nearest = nearest_to_defaults(matches);
    g_autoptr(json_t) labels = workload_labels(nearest->len ? nearest : of_benchmark);
    if (nearest->len && json_object_size(labels) == 1)
        return nearest->pdata[nearest->len - 1];

    g_autofree char *list = list_candidates(labels);
    if (nearest->len)
        FAIL(error, ERROR_INPUT, "%s: several cases match, so give more parameters%s",
             filter->benchmark->name, list);
    else
        FAIL(error, ERROR_INPUT, "%s: no %s matches%s", filter->benchmark->name, noun, list);
    return NULL;
}

GPtrArray *measurements_without_figures(const json_t *rows) {
    GPtrArray *measurements = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const Benchmark *benchmark = benchmark_find(json_text_at(row, "benchmark"), NULL);
        Measurement *measurement = g_new(Measurement, 1);
        *measurement =
            (Measurement){.row = row,
                          .benchmark = benchmark,
                          .observed.is_program = benchmark && benchmark->describe_program,
                          .is_plain = true};
        g_ptr_array_add(measurements, measurement);
    }
    return measurements;
}
