#include "analysis/host_work.h"

#include "analysis/workload_filter.h"

static const char candidates_sql[] =
    "SELECT DISTINCT params FROM cases WHERE benchmark = :benchmark"
    "  AND coalesce(json_extract(changed_conditions, '$.host_cores'),"
    "               json_extract(changed_conditions, '$.host_share')) IS NOT NULL"
    "  AND case_key IN (SELECT case_key FROM results WHERE status = 'ok')";

// Of the candidates that match, returns the params of those nearest to the defaults.
static json_t *nearest_matches(const WorkloadFilter *filter, const json_t *candidates) {
    json_t *matches = json_array();
    int fewest = G_MAXINT;
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const Measurement candidate = {
            .row = json_array_get(candidates, i),
            .benchmark = filter->benchmark,
            .observed = {.is_program = filter->benchmark->describe_program != NULL}};
        if (!workload_filter_matches(filter, &candidate))
            continue;
        const int count = workload_count_non_defaults(&candidate);
        if (count < fewest)
            json_array_clear(matches);
        fewest = MIN(fewest, count);
        if (count == fewest)
            json_array_append(matches, json_object_get(candidate.row, "params"));
    }
    return matches;
}

// Returns the members of a YAML map, such as "benchmark: fft, shape: 64x64".
static json_t *job_entry(const WorkloadFilter *filter, const Value *values) {
    const Benchmark *benchmark = filter->benchmark;
    g_autoptr(GString) entry = g_string_new(NULL);
    g_string_printf(entry, "benchmark: %s", benchmark->name);
    for (size_t i = 0; benchmark->params[i].name; i++)
        if (json_object_get(filter->params, benchmark->params[i].name))
            g_string_append_printf(entry, ", %s: %s", benchmark->params[i].name,
                                   value_label(&benchmark->params[i], &values[i]).text);
    return json_text(entry->str);
}

static json_t *describe(const WorkloadFilter *filter, const json_t *candidates) {
    const Benchmark *benchmark = filter->benchmark;
    json_t *work = json_pack("{ssso}", "benchmark", benchmark->name, "matches",
                             nearest_matches(filter, candidates));
    Value values[MAX_PARAMS];
    if (!benchmark->describe_program &&
        params_from_json(benchmark->params, filter->params, values, NULL)) {
        json_put(work, "params", params_to_json(benchmark->params, values));
        json_put(work, "entry", job_entry(filter, values));
    }
    return work;
}

char *host_work_resolve(Database *database, char *const *texts, GError **error) {
    g_autoptr(json_t) list = json_array();
    for (; *texts; texts++) {
        g_auto(WorkloadFilter) filter = {0};
        if (!workload_filter_parse(*texts, &filter, error))
            return NULL;
        g_autoptr(json_t) values = json_pack("{ss}", "benchmark", filter.benchmark->name);
        g_autoptr(json_t) candidates = database_select(database, candidates_sql, values, error);
        if (!candidates)
            return NULL;
        json_array_append_new(list, describe(&filter, candidates));
    }
    return json_to_line(list);
}
