#include "analysis/reference.h"

#include "analysis/interpolate.h"

const GArray *reference_results(MeasurementSet *measurements, GError **error) {
    if (!measurements->reference_results)
        measurements->reference_results = reference_file_read(error);
    return measurements->reference_results;
}

void reference_assume_costs(Observation *observed) {
    observed->fixed_seconds = launch_seconds(&observed->work);
    observed->usual_inefficiency = ASSUMED_INEFFICIENCY;
}

static json_t *row_of(const ReferenceResult *result, const GpuModel *model, Interpolated time) {
    const Benchmark *benchmark = result->benchmark;
    g_autoptr(json_t) params = params_to_json(benchmark->params, result->params);
    const bool is_fft = result->work.pass_bytes > 0;
    if (is_fft)
        json_put(params, "library", json_text("cufft"));
    g_autofree char *params_text = json_to_line(params),
                    *key = workload_key(benchmark, result->params),
                    *label = params_label(benchmark->params, result->params);
    g_autofree char *workload = g_strconcat(benchmark->name, " ", label, NULL);
    const double amount = result->work.amount / benchmark->unit_size;
    return json_pack(
        "{ss ss ss ss ss ss ss ss? ss ss ss si si si sf sf sf}", "card", model->gpu, "benchmark",
        benchmark->name, "params", params_text, "workload_key", key, "workload", workload,
        "backend", "cuda", "tool", is_fft ? "cuda with cufft" : "cuda", "library",
        is_fft ? "cufft" : NULL, "conditions", "{}", "origin", "reference", "unit",
        work_unit(benchmark, &result->work), "members", 1, "devices", 1, "is_plain", 1, "amount",
        amount, "rate", amount / time.seconds, "host_seconds", time.host_seconds);
}

// Returns false if the filter names nothing that the reference results could have.
static bool case_of(const WorkloadFilter *filter, ReferenceResult *wanted) {
    const Benchmark *benchmark = wanted->benchmark = filter->benchmark;
    const json_t *library = json_object_get(filter->params, "library");
    if (benchmark->describe_program || benchmark->partner ||
        (library && !g_str_equal(json_text_at(filter->params, "library"), "cufft")) ||
        !params_from_json(benchmark->params, filter->params, wanted->params, NULL))
        return false;
    for (size_t i = 0; benchmark->params[i].name; i++)
        if (benchmark->params[i].type == PARAM_SIZE && wanted->params[i].whole == 0)
            return false;
    return true;
}

static bool has_reference(const MeasurementSet *measurements, const ReferenceResult *wanted) {
    g_autofree char *key = workload_key(wanted->benchmark, wanted->params);
    const GPtrArray *same = measurement_set_for_workload(measurements, key);
    return same && measurement_is_reference(same->pdata[same->len - 1]);
}

static void add_on_model(MeasurementSet *measurements, const GArray *results,
                         const ReferenceResult *wanted, const GpuModel *model) {
    const Interpolated time = interpolate(results, model, wanted);
    g_autoptr(json_t) row = time.seconds > 0 ? row_of(wanted, model, time) : NULL;
    Measurement *added = row ? measurement_set_add(measurements, row, model) : NULL;
    if (!added)
        return;
    added->observed.is_reference = true;
    added->observed.size_spread = time.spread;
    reference_assume_costs(&added->observed);
}

bool reference_add_always(MeasurementSet *measurements, const WorkloadFilter *filter,
                          GError **error) {
    ReferenceResult wanted = {0};
    if (!case_of(filter, &wanted) || has_reference(measurements, &wanted))
        return true;
    if (wanted.benchmark->check && !wanted.benchmark->check(wanted.params, error)) {
        g_prefix_error(error, "--work %s: ", wanted.benchmark->name);
        return false;
    }
    wanted.work = wanted.benchmark->work(wanted.params, &nominal_device);
    const GArray *results = reference_results(measurements, error);
    for (guint i = 0; results && i < results->len; i++) {
        const char *gpu = g_array_index(results, ReferenceResult, i).gpu;
        if (i > 0 && gpu == g_array_index(results, ReferenceResult, i - 1).gpu)
            continue;
        const GpuModel *model = measurement_set_data_sheet(measurements, gpu, error);
        if (!model)
            return false;
        add_on_model(measurements, results, &wanted, model);
    }
    return results != NULL;
}

bool reference_add(MeasurementSet *measurements, const WorkloadFilter *filter, GError **error) {
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        if (measurement->is_plain && !measurement_is_reference(measurement) &&
            workload_filter_matches(filter, measurement))
            return true;
    }
    return reference_add_always(measurements, filter, error);
}
