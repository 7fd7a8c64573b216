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
} Asked;

// The only card that was measured; failing that, the only one that was imported.
static const GpuModel *only_card(const MeasurementSet *measurements, GError **error) {
    g_autoptr(GPtrArray) measured = g_ptr_array_new(), imported = g_ptr_array_new();
    for (guint i = 0; i < measurements->measurement->len; i++) {
        GPtrArray *cards =
            measurement_is_measured(measurement_at(measurements, i)) ? measured : imported;
        if (!g_ptr_array_find(cards, measurement_at(measurements, i)->seen.card, NULL))
            g_ptr_array_add(cards, (GpuModel *)measurement_at(measurements, i)->seen.card);
    }
    const GPtrArray *cards = measured->len ? measured : imported;
    if (cards->len == 1)
        return cards->pdata[0];
    g_autoptr(GString) names =
        g_string_new(cards->len ? "the database has " : "there are no results to tell it from");
    for (guint i = 0; i < cards->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const GpuModel *)cards->pdata[i])->gpu);
    FAIL(error, ERROR_INPUT, "--from must name the card to start from: %s", names->str);
    return NULL;
}

// A target is a card as it is sold, even if one like it was measured in a narrow slot.
static bool add_target(Asked *asked, const char *name, GError **error) {
    const GpuModel *card = measurement_set_model(asked->measurements, name, error);
    if (!card)
        return false;
    const json_t *sheet = gpu_model_find(asked->measurements->catalogue, card->gpu, NULL);
    const GpuModel target = sheet ? gpu_model_from_json(sheet) : *card;
    g_array_append_val(asked->targets, target);
    return true;
}

// A comma parts two names, unless it is in a device's own.
static bool find_targets(Asked *asked, const char *const *names, GError **error) {
    for (; names && *names; names++) {
        if (add_target(asked, *names, NULL))
            continue;
        g_auto(GStrv) parts = g_strsplit(*names, ",", -1);
        for (char **part = parts; *part; part++)
            if (!add_target(asked, g_strstrip(*part), error))
                return false;
    }
    return asked->targets->len > 0 ||
           FAIL(error, ERROR_INPUT, "--to must name at least one card; see gpuvet predict --help");
}

static bool is_chosen(const Measurement *measurement, const GArray *choices,
                      const char *precision) {
    g_autoptr(json_t) params = json_loads(measurement_string(measurement, "params"), 0, NULL);
    const char *own = json_text_at(params, "precision");
    bool matches = choices->len == 0;
    for (guint i = 0; i < choices->len; i++)
        matches = matches ||
                  workload_filter_matches(&g_array_index(choices, WorkloadFilter, i), measurement);
    return matches && (!precision || g_str_equal(own, precision) || measurement->seen.is_program);
}

static bool predict_results(const Asked *asked, const char *const *work, guint *count,
                            GError **error) {
    g_autoptr(GArray) choices = g_array_new(false, true, sizeof(WorkloadFilter));
    g_array_set_clear_func(choices, (GDestroyNotify)workload_filter_clear);
    for (; work && *work; work++) {
        WorkloadFilter choice;
        if (!workload_filter_parse(*work, &choice, error))
            return false;
        g_array_append_val(choices, choice);
    }
    guint passed_over = 0;
    for (guint i = 0; i < asked->measurements->measurement->len; i++) {
        const Measurement *measurement = measurement_at(asked->measurements, i);
        if (measurement->seen.card != asked->source ||
            !is_chosen(measurement, choices, asked->precision))
            continue;
        *(measurement_is_basis(measurement) ? count : &passed_over) += 1;
        for (guint t = 0; measurement_is_basis(measurement) && t < asked->targets->len; t++)
            if (!predictions_add(asked->database, measurement,
                                 &g_array_index(asked->targets, GpuModel, t), asked->precision,
                                 NULL, error))
                return false;
    }
    if (passed_over)
        log_notice("left out: %u case%s that ran in a group, or with part of the card or the host",
                   passed_over, plural(passed_over));
    return *count > 0 || choices->len == 0 ||
           FAIL(error, ERROR_INPUT, "--work matches no result of %s", asked->source->gpu);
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
    Asked asked = {selection->database, measurements, .targets = targets,
                   .precision =
                       options->precision ? precision_choices.choices[precision.whole] : NULL};
    guint count = 0;
    if (!measurements || !find_targets(&asked, options->to, error) ||
        !(asked.source = options->from ? measurement_set_model(measurements, options->from, error)
                                       : only_card(measurements, error)) ||
        !predictions_create(selection->database, error) ||
        (!options->value && !predict_results(&asked, options->work, &count, error)))
        return NULL;
    if (count > 0)
        return "predict";
    return ratios_create(selection->database, asked.source, targets,
                         asked.precision ? asked.precision : "fp32", options->value, error)
               ? "ratios"
               : NULL;
}
