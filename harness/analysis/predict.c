#include "analysis/predict.h"

#include "analysis/predict_table.h"
#include "analysis/ratio_table.h"
#include "analysis/workload_filter.h"
#include "base/text.h"
#include "store/gpu_names.h"

typedef struct {
    Database *database;
    MeasurementSet *measurements;
    const GpuModel *source;
    GArray *targets; // of GpuModel
    const char *precision;
} PredictContext;

// Returns the only GPU model that was measured, or else the only one that was imported.
static const GpuModel *only_model(const MeasurementSet *measurements, GError **error) {
    g_autoptr(GPtrArray) measured = g_ptr_array_new(), imported = g_ptr_array_new();
    for (guint i = 0; i < measurements->items->len; i++) {
        GPtrArray *models =
            measurement_is_measured(measurement_at(measurements, i)) ? measured : imported;
        if (!g_ptr_array_find(models, measurement_at(measurements, i)->observed.model, NULL))
            g_ptr_array_add(models, (GpuModel *)measurement_at(measurements, i)->observed.model);
    }
    const GPtrArray *models = measured->len ? measured : imported;
    if (models->len == 1)
        return models->pdata[0];
    g_autoptr(GString) names =
        g_string_new(models->len ? "the database has " : "there are no results to tell it from");
    for (guint i = 0; i < models->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const GpuModel *)models->pdata[i])->gpu);
    FAIL(error, ERROR_INPUT, "--from must name the card to start from: %s", names->str);
    return NULL;
}

// A target has its data sheet's values, even if the same model was measured in a narrow PCIe slot.
static bool add_target(PredictContext *context, const char *name, GError **error) {
    const GpuModel *model = measurement_set_model(context->measurements, name, error);
    if (!model)
        return false;
    const json_t *catalogue_row =
        gpu_model_find(context->measurements->catalogue, model->gpu, NULL);
    const GpuModel target = catalogue_row ? gpu_model_from_json(catalogue_row) : *model;
    g_array_append_val(context->targets, target);
    return true;
}

// A comma separates two names, unless it is part of a device's name.
static bool find_targets(PredictContext *context, const char *const *names, GError **error) {
    for (; names && *names; names++) {
        if (add_target(context, *names, NULL))
            continue;
        g_auto(GStrv) parts = g_strsplit(*names, ",", -1);
        for (char **part = parts; *part; part++)
            if (!add_target(context, g_strstrip(*part), error))
                return false;
    }
    return context->targets->len > 0 ||
           FAIL(error, ERROR_INPUT, "--to must name at least one card; see gpuvet predict --help");
}

// Returns true if the measurement is of the source, at the --precision, and matches the filter,
// which may be NULL.
static bool is_match(const PredictContext *context, const WorkloadFilter *filter,
                     const Measurement *measurement) {
    g_autoptr(json_t) params = json_loads(measurement_string(measurement, "params"), 0, NULL);
    return measurement->observed.model == context->source &&
           (!filter || workload_filter_matches(filter, measurement)) &&
           (!context->precision || measurement->observed.is_program ||
            g_str_equal(json_text_at(params, "precision"), context->precision));
}

// What becomes of a measurement. Where --work options disagree, the greatest value counts.
typedef enum { NO_MATCH, NOT_ALONE, NOT_NEAREST, CHOSEN } Choice;

// As in `cost`, a filter means the matches that are nearest to the benchmark's defaults.
static void choose(const PredictContext *context, const WorkloadFilter *filter, Choice *choices) {
    const MeasurementSet *measurements = context->measurements;
    int fewest = G_MAXINT;
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        if (measurement_is_basis(measurement) && is_match(context, filter, measurement))
            fewest = MIN(fewest, workload_count_non_defaults(measurement));
    }
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        const Choice choice = !is_match(context, filter, measurement) ? NO_MATCH
                              : !measurement_is_basis(measurement)    ? NOT_ALONE
                              : filter && workload_count_non_defaults(measurement) > fewest
                                  ? NOT_NEAREST
                                  : CHOSEN;
        choices[i] = MAX(choices[i], choice);
    }
}

static bool predict_results(const PredictContext *context, const char *const *work, guint *count,
                            GError **error) {
    const GArray *items = context->measurements->items;
    const bool has_work = work && *work;
    g_autofree Choice *choices = g_new0(Choice, items->len + 1);
    if (!has_work)
        choose(context, NULL, choices);
    for (; work && *work; work++) {
        g_auto(WorkloadFilter) filter = {0};
        if (!workload_filter_parse(*work, &filter, error))
            return false;
        choose(context, &filter, choices);
    }
    int counts[CHOSEN + 1] = {0};
    for (guint i = 0; i < items->len; i++) {
        counts[choices[i]]++;
        for (guint t = 0; choices[i] == CHOSEN && t < context->targets->len; t++)
            if (!predictions_add(context->database, measurement_at(context->measurements, i),
                                 &g_array_index(context->targets, GpuModel, t), context->precision,
                                 NULL, error))
                return false;
    }
    *count = (guint)counts[CHOSEN];
    if (!*count && counts[NOT_ALONE])
        log_notice("left out: %d case%s that ran in a group, or with part of the card or the host",
                   counts[NOT_ALONE], plural((size_t)counts[NOT_ALONE]));
    if (!*count && has_work)
        return FAIL(error, ERROR_INPUT, "--work matches no result of %s", context->source->gpu);
    g_autoptr(json_t) values =
        json_pack("{sisi}", "not_alone", counts[NOT_ALONE], "not_nearest", counts[NOT_NEAREST]);
    return database_run(context->database,
                        "CREATE TEMP TABLE left_out AS"
                        " SELECT :not_alone AS not_alone, :not_nearest AS not_nearest",
                        values, NULL, error);
}

const char *predict_prepare(const Selection *selection, const PredictOptions *options,
                            GError **error) {
    Value precision = {0};
    if (options->value && options->work) {
        FAIL(error, ERROR_INPUT,
             "--value scales a figure of its own, and --work chooses among results; give one of "
             "them");
        return NULL;
    }
    if ((options->precision &&
         !value_parse(&precision_choices, options->precision, &precision, error)) ||
        !selection_apply(selection, NULL, error))
        return NULL;
    g_autoptr(MeasurementSet) measurements = measurement_set_load(selection->database, error);
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(GpuModel));
    PredictContext context = {
        selection->database, measurements, .targets = targets,
        .precision = options->precision ? precision_choices.choices[precision.whole] : NULL};
    guint count = 0;
    if (!measurements || !find_targets(&context, options->to, error) ||
        !(context.source = options->from ? measurement_set_model(measurements, options->from, error)
                                         : only_model(measurements, error)) ||
        !predictions_create(selection->database, error) ||
        (!options->value && !predict_results(&context, options->work, &count, error)))
        return NULL;
    if (count > 0)
        return "predict";
    return ratios_create(selection->database, context.source, targets,
                         context.precision ? context.precision : "fp32", options->value, error)
               ? "ratios"
               : NULL;
}
