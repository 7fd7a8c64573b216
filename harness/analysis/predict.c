#include "analysis/predict.h"

#include "analysis/advice_table.h"
#include "analysis/predict_cases.h"
#include "analysis/predict_table.h"
#include "analysis/ratio_table.h"
#include "base/text.h"

typedef const GpuModel *(*FindModelFn)(MeasurementSet *measurements, const char *name,
                                       GError **error);

static void add_once(GPtrArray *models, const GpuModel *model) {
    if (!g_ptr_array_find(models, model, NULL))
        g_ptr_array_add(models, (GpuModel *)model);
}

static void add_models_with_results(const MeasurementSet *measurements, bool measured,
                                    GPtrArray *models) {
    for (guint i = 0; i < measurements->items->len; i++)
        if (measurement_is_measured(measurement_at(measurements, i)) == measured)
            add_once(models, measurement_at(measurements, i)->observed.model);
}

// A comma separates two names, unless it is part of a device's name.
static bool add_named(MeasurementSet *measurements, const char *names, FindModelFn find,
                      GPtrArray *models, GError **error) {
    const GpuModel *model = find(measurements, names, NULL);
    if (model) {
        add_once(models, model);
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(names, ",", -1);
    for (char **part = parts; *part; part++) {
        if (!(model = find(measurements, g_strstrip(*part), error)))
            return false;
        add_once(models, model);
    }
    return true;
}

static bool find_targets(Prediction *request, const char *const *names, GError **error) {
    for (; names && *names; names++)
        if (!add_named(request->measurements, *names, measurement_set_data_sheet, request->targets,
                       error))
            return false;
    return request->targets->len > 0 ||
           FAIL(error, ERROR_INPUT, "--to must name at least one card; see gpuvet predict --help");
}

// Takes the only GPU model that was measured, or else the only one that was imported.
static bool find_only_source(Prediction *request, GError **error) {
    GPtrArray *models = request->sources;
    add_models_with_results(request->measurements, true, models);
    if (models->len == 0)
        add_models_with_results(request->measurements, false, models);
    if (models->len <= 1)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < models->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const GpuModel *)models->pdata[i])->gpu);
    return FAIL(error, ERROR_INPUT,
                "--from must name the card to start from: the database has %s. Repeat --from to "
                "use several, and add --from all to use them all",
                names->str);
}

// With --work, there need be no source, since the reference results have their own.
static bool find_sources(Prediction *request, const PredictOptions *options, GError **error) {
    if (!options->from && !find_only_source(request, error))
        return false;
    for (const char *const *name = options->from; name && *name; name++)
        if (g_ascii_strcasecmp(*name, "all") == 0) {
            add_models_with_results(request->measurements, true, request->sources);
            add_models_with_results(request->measurements, false, request->sources);
        } else if (!add_named(request->measurements, *name, measurement_set_model, request->sources,
                              error)) {
            return false;
        }
    return request->sources->len > 0 || options->work ||
           FAIL(error, ERROR_INPUT,
                "--from must name the card to start from: there are no results to tell it from");
}

// Sets the row's estimate, and its speedup over the first source, whose own time may have to be
// estimated too.
static void estimate_row(const Prediction *request, PredictionRow *row) {
    const Observation *example = &row->example->observed;
    const Observation *const *known = (const Observation *const *)row->known->pdata;
    const GpuModel *source = request->sources->len ? request->sources->pdata[0] : example->model;
    const bool is_source_measured = source == example->model && !example->is_reference;
    const EstimatePair pair =
        is_source_measured
            ? (EstimatePair){estimate(known, row->known->len, row->target, request->needs)}
            : estimate_pair(known, row->known->len, row->target, source, request->needs);
    row->estimate = pair.a;
    row->speedup = speedup_over_known(source, example->seconds, &row->estimate);
    if (row->estimate.obstacle || is_source_measured)
        return;
    const Estimate own = pair.b;
    if (own.obstacle) {
        row->estimate.obstacle = "the work has no estimate on the --from card";
        return;
    }
    const Observation *nearest = known[own.nearest];
    const bool is_estimated = !g_str_equal(nearest->model->gpu, source->gpu);
    if (!is_estimated && nearest->size_spread == 0) {
        row->speedup = speedup_over_known(source, own.seconds, &row->estimate);
        return;
    }
    const double value = own.seconds / row->estimate.seconds, margin = pair.ratio_margin;
    row->speedup = (Speedup){source,
                             value,
                             value / margin,
                             value * margin,
                             is_estimated,
                             own.flags & (ESTIMATE_DISTANT | ESTIMATE_UNCALIBRATED |
                                          ESTIMATE_OTHER_LIBRARY | ESTIMATE_UNKNOWN_CACHE),
                             !(own.flags & ESTIMATE_DOES_NOT_FIT)};
}

static bool has_result_on(const Prediction *request, const Measurement *example,
                          const GpuModel *target) {
    const GPtrArray *same = measurement_set_for_workload(
        request->measurements, measurement_string(example, "workload_key"));
    bool has_result = false;
    for (guint i = 0; i < same->len; i++) {
        const Measurement *other = same->pdata[i];
        has_result |= measurement_is_basis(other) && !measurement_is_reference(other) &&
                      g_str_equal(other->observed.model->gpu, target->gpu);
    }
    return has_result;
}

static double width_of(const Estimate *result) {
    return result->obstacle || (result->flags & ESTIMATE_DOES_NOT_FIT) ? 0
                                                                       : result->high / result->low;
}

// The advice is on the target's widest interval.
static bool predict_target(const Prediction *request, const GArray *cases, const GpuModel *target,
                           GError **error) {
    PredictionRow widest = {0};
    for (guint i = 0; i < cases->len; i++) {
        const KnownCase *each = &g_array_index(cases, KnownCase, i);
        PredictionRow row = {each->example, each->known, target};
        estimate_row(request, &row);
        row.is_target_measured = has_result_on(request, each->example, target);
        if (!predictions_add(request->database, &row, error))
            return false;
        if (i == 0 || width_of(&row.estimate) > width_of(&widest.estimate))
            widest = row;
    }
    return advice_add(request, widest.known, target, &widest.estimate, error);
}

static bool predict_cases(const Prediction *request, const KnownCases *found, GError **error) {
    g_autoptr(json_t) values = json_pack("{si si s[]}", "not_alone", found->not_alone,
                                         "not_nearest", found->not_nearest, "sources");
    for (guint i = 0; i < request->sources->len; i++)
        json_array_append_new(json_object_get(values, "sources"),
                              json_text(((const GpuModel *)request->sources->pdata[i])->gpu));
    if (!predictions_create(request->database, error) ||
        !database_run(request->database,
                      "CREATE TEMP TABLE left_out AS SELECT :not_alone AS not_alone, :not_nearest "
                      "AS not_nearest, :sources AS sources",
                      values, NULL, error))
        return false;
    for (guint i = 0; i < request->targets->len; i++)
        if (!predict_target(request, found->cases, request->targets->pdata[i], error))
            return false;
    return true;
}

static const char *fill_tables(const Prediction *request, const PredictOptions *options,
                               GError **error) {
    g_auto(KnownCases) found = {0};
    if (!advice_create(request->database, error) ||
        (!options->value && !known_cases_find(request, options->work, &found, error)))
        return NULL;
    if (found.cases && found.cases->len > 0)
        return predict_cases(request, &found, error) ? "predict" : NULL;
    if (found.not_alone)
        log_notice("left out: %d case%s that ran in a group, with part of the card or the host, "
                   "with pauses, or through CLBlast",
                   found.not_alone, plural((size_t)found.not_alone));
    if (!options->value && request->sources->len > 1)
        log_notice("no --from card has results, so only the first counts; give each its figure "
                   "with --value");
    return ratios_create(request, options->value, error) ? "ratios" : NULL;
}

const char *predict_prepare(const Selection *selection, const PredictOptions *options,
                            GError **error) {
    ProgramNeeds needs;
    if (options->value && options->work) {
        FAIL(error, ERROR_INPUT,
             "--value scales a figure of its own, and --work chooses among results; give one of "
             "them");
        return NULL;
    }
    if (!program_needs_parse(options->precision, options->memory, &needs, error) ||
        !selection_apply(selection, NULL, error))
        return NULL;
    g_autoptr(MeasurementSet) measurements = measurement_set_load(selection->database, error);
    g_autoptr(GPtrArray) sources = g_ptr_array_new(), targets = g_ptr_array_new();
    Prediction request = {selection->database, measurements, sources, targets, needs};
    return measurements && find_targets(&request, options->to, error) &&
                   find_sources(&request, options, error)
               ? fill_tables(&request, options, error)
               : NULL;
}
