#include "analysis/advice_table.h"

#include "analysis/next_measurement.h"

#include <math.h>
#include <string.h>

bool advice_create(Database *database, GError **error) {
    return database_script(
        database,
        "CREATE TEMP TABLE advice (target, step, card, architecture, width, narrowed_width)",
        error);
}

static bool add_step(Database *database, json_t *values, const char *step, double shrinkage,
                     GError **error) {
    json_put(values, "step", json_text(step));
    json_put(values, "narrowed_width", json_real(pow(json_number_at(values, "width"), shrinkage)));
    return shrinkage > 0.95 || database_run(database,
                                            "INSERT INTO temp.advice VALUES (:target, :step, "
                                            ":card, :architecture, :width, :narrowed_width)",
                                            values, NULL, error);
}

bool advice_add(const Prediction *request, const GPtrArray *known, const GpuModel *target,
                const Estimate *result, GError **error) {
    // No other card tells more about the host or its link.
    if (result->obstacle || (result->flags & ESTIMATE_DOES_NOT_FIT) ||
        g_str_equal(result->bound, "host") || g_str_equal(result->bound, "link"))
        return true;
    const json_t *catalogue = request->measurements->catalogue;
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(GpuModel));
    for (size_t i = 0; i < json_array_size(catalogue); i++) {
        const GpuModel model = gpu_model_from_json(json_array_get(catalogue, i));
        // A laptop's maker sets its clock, so its time says little about another card's.
        if (!strstr(model.gpu, "Laptop"))
            g_array_append_val(candidates, model);
    }
    const NextMeasurement next = next_measurement((const Observation *const *)known->pdata,
                                                  known->len, target, request->needs, candidates);
    g_autoptr(json_t) values =
        json_pack("{so sf}", "target", json_text(target->gpu), "width", result->high / result->low);
    if (!add_step(request->database, values, "precision", next.with_precision, error) ||
        !add_step(request->database, values, "host_share", next.with_host_share, error))
        return false;
    if (!next.card)
        return true;
    json_put(values, "card", json_text(next.card->gpu));
    json_put(values, "architecture", json_text_or_null(next.card->architecture));
    return add_step(request->database, values, "card", next.with_card, error);
}
