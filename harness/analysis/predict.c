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

static bool is_chosen(const Measurement *measurement, const GArray *filters,
                      const char *precision) {
    g_autoptr(json_t) params = json_loads(measurement_string(measurement, "params"), 0, NULL);
    const char *own = json_text_at(params, "precision");
    bool matches = filters->len == 0;
    for (guint i = 0; i < filters->len; i++)
        matches = matches ||
                  workload_filter_matches(&g_array_index(filters, WorkloadFilter, i), measurement);
    return matches &&
           (!precision || g_str_equal(own, precision) || measurement->observed.is_program);
}

static bool predict_results(const PredictContext *context, const char *const *work, guint *count,
                            GError **error) {
    g_autoptr(GArray) filters = g_array_new(false, true, sizeof(WorkloadFilter));
    g_array_set_clear_func(filters, (GDestroyNotify)workload_filter_clear);
    for (; work && *work; work++) {
        WorkloadFilter filter;
        if (!workload_filter_parse(*work, &filter, error))
            return false;
        g_array_append_val(filters, filter);
    }
    guint passed_over = 0;
    for (guint i = 0; i < context->measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(context->measurements, i);
        if (measurement->observed.model != context->source ||
            !is_chosen(measurement, filters, context->precision))
            continue;
        *(measurement_is_basis(measurement) ? count : &passed_over) += 1;
        for (guint t = 0; measurement_is_basis(measurement) && t < context->targets->len; t++)
            if (!predictions_add(context->database, measurement,
                                 &g_array_index(context->targets, GpuModel, t), context->precision,
                                 NULL, error))
                return false;
    }
    if (passed_over)
        log_notice("left out: %u case%s that ran in a group, or with part of the card or the host",
                   passed_over, plural(passed_over));
    return *count > 0 || filters->len == 0 ||
           FAIL(error, ERROR_INPUT, "--work matches no result of %s", context->source->gpu);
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
