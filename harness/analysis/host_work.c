#include "analysis/host_work.h"

#include "analysis/host_study.h"

static const char candidates_sql[] =
    "SELECT DISTINCT benchmark, params FROM cases WHERE benchmark = :benchmark"
    "  AND coalesce(json_extract(changed_conditions, '$.host_cores'),"
    "               json_extract(changed_conditions, '$.host_share')) IS NOT NULL"
    "  AND case_key IN (SELECT case_key FROM results WHERE status = 'ok')";

// Without --work, the whole study comes from the reference results if the database is empty, or if
// a GPU model is named and nothing ran with a limited CPU.
static const char has_nothing_sql[] =
    "SELECT NOT EXISTS (SELECT 1 FROM main.runs)"
    "    OR :has_gpu AND NOT EXISTS (SELECT 1 FROM cases WHERE changed_conditions GLOB '*host_*')";

// Of the candidates that match, returns the params of those nearest to the defaults.
static json_t *nearest_matches(const WorkloadFilter *filter, const json_t *rows) {
    g_autoptr(GPtrArray) candidates = measurements_without_figures(rows),
                         matches = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++)
        if (workload_filter_matches(filter, candidates->pdata[i]))
            g_ptr_array_add(matches, candidates->pdata[i]);
    g_autoptr(GPtrArray) nearest = nearest_to_defaults(matches);
    json_t *params = json_array();
    for (guint i = 0; i < nearest->len; i++)
        json_array_append_new(params, json_text(measurement_string(nearest->pdata[i], "params")));
    return params;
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

// Returns the GPU model that has all the measured results, or NULL.
static const GpuModel *only_measured_gpu(const MeasurementSet *measurements) {
    const GpuModel *only = NULL;
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *each = measurement_at(measurements, i);
        if (!measurement_is_measured(each) || each->observed.model->is_cpu)
            continue;
        if (only && only != each->observed.model)
            return NULL;
        only = each->observed.model;
    }
    return only;
}

// `lacking` holds the texts of the work that did not run with a limited CPU. Unless `gpu` names a
// model, the reference results are scaled to the database's own.
static bool fill_study(Database *database, const GPtrArray *lacking, bool takes_whole_reference,
                       const char *gpu, GError **error) {
    if (!gpu && lacking->len == 0 && !takes_whole_reference)
        return true;
    g_autoptr(MeasurementSet) measurements = measurement_set_load(database, error);
    if (!measurements || !host_study_create(database, error))
        return false;
    const HostStudy study = {database, measurements,
                             gpu ? measurement_set_data_sheet(measurements, gpu, error)
                                 : only_measured_gpu(measurements)};
    if (gpu && (!study.target || !host_study_predict_own(&study, error)))
        return false;
    for (guint i = 0; i < lacking->len; i++) {
        g_auto(WorkloadFilter) filter = {0};
        if (!workload_filter_parse_option(lacking->pdata[i], &filter, error) ||
            !host_study_add_reference(&study, &filter, error))
            return false;
    }
    return !takes_whole_reference || host_study_add_reference(&study, NULL, error);
}

char *host_work_resolve(Database *database, char *const *texts, const char *gpu, GError **error) {
    g_autoptr(json_t) list = json_array(), asked = json_pack("{sb}", "has_gpu", gpu != NULL);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    int64_t has_nothing = 0;
    if (!*texts && !database_run(database, has_nothing_sql, asked, &has_nothing, error))
        return NULL;
    for (; *texts; texts++) {
        g_auto(WorkloadFilter) filter = {0};
        if (!workload_filter_parse_option(*texts, &filter, error))
            return NULL;
        g_autoptr(json_t) values = json_pack("{ss}", "benchmark", filter.benchmark->name);
        g_autoptr(json_t) candidates = database_select(database, candidates_sql, values, error);
        if (!candidates)
            return NULL;
        json_t *work = describe(&filter, candidates);
        if (json_array_size(json_object_get(work, "matches")) == 0)
            g_ptr_array_add(lacking, *texts);
        json_array_append_new(list, work);
    }
    return fill_study(database, lacking, has_nothing, gpu, error) ? json_to_line(list) : NULL;
}
