#include "analysis/ratio_table.h"

#include "analysis/advice_table.h"
#include "analysis/predict_table.h"
#include "base/locale_number.h"
#include "base/rates.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static const char like_a_time[] =
    "^:|^(?!.*(/| per "
    ")).*(?<![a-z])([nuµm]?s|m?secs?|seconds?|min(ute)?s?|h|hrs?|hours?|days?)(?![a-z])";

// A rate or time as the user typed it.
typedef struct {
    double number;
    char unit[128];
    bool is_time;
} Figure;

static bool read_figure(const char *text, Figure *figure, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*([\\d.,]+(?:[eE][-+]?\\d+)?)\\s*(?![\\s\\d])", valid, 0, 0);
    double value = 0;
    if (g_strv_length(parts) < 2 ||
        !locale_number_parse(parts[1], strchr(parts[1], ',') ? '\0' : '.', &value, error) ||
        value == 0) {
        g_prefix_error(error, "--value: ");
        return !(error && *error) &&
               FAIL(error, ERROR_INPUT,
                    "--value '%.40s' is no figure above zero, such as '350 GFLOP/s' or 12ms",
                    valid);
    }
    const char *unit = parts[2] ? text_trim(parts[2]) : "";
    if (time_factor(unit) == 0 && g_regex_match_simple(like_a_time, unit, G_REGEX_CASELESS, 0))
        return FAIL(error, ERROR_INPUT,
                    "--value '%.40s' could be a time or a rate; write it as in 90s, 12ms/step or "
                    "'40 ns/day'",
                    valid);
    *figure = (Figure){value, .is_time = time_factor(unit) > 0};
    SET_TEXT(figure->unit, unit);
    return true;
}

// Gets the figure as a time, in a unit that is the same for all figures that compare with `first`.
static bool time_of(const Figure *figure, const Figure *first, double *time, GError **error) {
    const double factor = g_ascii_strcasecmp(figure->unit, first->unit) == 0 ? 1
                          : first->is_time ? time_factor(figure->unit) / time_factor(first->unit)
                                           : rate_factor(figure->unit, first->unit);
    *time = first->is_time ? figure->number * factor : 1 / (figure->number * factor);
    return isnormal(*time) ||
           FAIL(error, ERROR_INPUT, "--value: a figure in '%s' does not compare with one in '%s'",
                figure->unit, first->unit);
}

// Without figures, only the first source is known, and its time is 1.
static bool observe(const Prediction *request, const char *const *texts, Figure *first,
                    Observation *observed, GError **error) {
    for (guint i = 0; i < (texts ? request->sources->len : 1); i++) {
        Figure figure = {1};
        if (texts && !read_figure(texts[i], &figure, error))
            return false;
        *first = i == 0 ? figure : *first;
        observed[i] = (Observation){request->sources->pdata[i], {.amount = 1}, .is_program = true};
        if (!time_of(&figure, first, &observed[i].seconds, error))
            return false;
    }
    return true;
}

static json_t *ratio(double target, double source) {
    return isfinite(target / source) ? json_real(target / source) : json_null();
}

static void put_ratios(json_t *values, const GpuModel *source, const GpuModel *target,
                       const char *precision) {
    json_put(values, "compute",
             ratio(peak_at_precision(target, precision), peak_at_precision(source, precision)));
    json_put(values, "bandwidth", ratio(target->memory_gbs, source->memory_gbs));
    json_put(values, "multiprocessors", ratio(target->multiprocessors, source->multiprocessors));
    json_put(values, "clock", ratio(gpu_model_mhz(target), gpu_model_mhz(source)));
}

// Returns the time at the card's peak, on the scale of time_of(), if the unit counts flops or
// bytes; or else NaN.
static double time_at_peak(const GpuModel *model, const char *unit, const char *precision,
                           double boost) {
    const double of_flops = rate_factor(unit, "GFLOP/s"), of_bytes = rate_factor(unit, "GB/s");
    return of_flops > 0   ? of_flops / (peak_at_precision(model, precision) * boost)
           : of_bytes > 0 ? of_bytes / model->memory_gbs
                          : (double)NAN;
}

// A figure that passes its own card's peak counts something else, such as another precision's
// flops. Returns true if the peak changed the estimate or its interval.
static bool hold_to_peak(const GPtrArray *known, const GpuModel *target, const char *unit,
                         const char *precision, Estimate *result) {
    for (guint i = 0; i < known->len; i++) {
        const Observation *observed = known->pdata[i];
        if (observed->model == target ||
            !(observed->seconds >=
              time_at_peak(observed->model, unit, precision, gpu_model_boost(observed->model))))
            return false;
    }
    const double least = time_at_peak(target, unit, precision, 1), low = result->low;
    if (!result->obstacle && isfinite(least))
        estimate_hold_to_peak(result, least,
                              time_at_peak(target, unit, precision, gpu_model_boost(target)));
    return result->low > low;
}

static bool add_row(const Prediction *request, const GPtrArray *known, const GpuModel *target,
                    json_t *values, GError **error) {
    const Observation *const *observed = (const Observation *const *)known->pdata;
    const char *unit = json_text_at(values, "unit"), *precision = json_text_at(values, "precision");
    Estimate result = estimate(observed, known->len, target, request->needs);
    const bool is_held = hold_to_peak(known, target, unit, precision, &result);
    json_put(values, "held_to",
             json_text(!is_held                        ? NULL
                       : rate_factor(unit, "GB/s") > 0 ? "bandwidth"
                                                       : "arithmetic"));
    json_put(values, "target", json_text(target->gpu));
    put_ratios(values, observed[0]->model, target, precision);
    json_put(values, "speedup", ratio(observed[0]->seconds, result.seconds));
    json_put(values, "low", ratio(observed[0]->seconds, result.high));
    json_put(values, "high", ratio(observed[0]->seconds, result.low));
    json_put(values, "bound", json_text(result.bound));
    json_put(values, "obstacle", json_text(result.obstacle));
    // Without a program's figure, there is no memory to check unless the user names some.
    json_put(
        values, "flags",
        estimate_flags_to_json(
            result.flags & ~(json_object_get(values, "value") ? 0U : ESTIMATE_MEMORY_NOT_CHECKED)));
    return database_run(request->database,
                        "INSERT INTO temp.ratios VALUES (:source, :known, :target, :precision, "
                        ":compute, :bandwidth,"
                        "  :multiprocessors, :clock, :flags, :value, :unit, :is_time, :speedup, "
                        ":low, :high, :bound, :obstacle, :held_to)",
                        values, NULL, error) &&
           advice_add(request, known, target, &result, error);
}

bool ratios_create(const Prediction *request, const char *const *figures, GError **error) {
    const guint count = figures ? g_strv_length((char **)figures) : 1;
    if (figures && count != request->sources->len)
        return FAIL(
            error, ERROR_INPUT,
            "each --from needs one --value, and there are %u different GPU model%s and %u value%s",
            request->sources->len, plural(request->sources->len), count, plural(count));
    g_autofree Observation *observed = g_new(Observation, count);
    Figure first = {0};
    if (!observe(request, figures, &first, observed, error) ||
        !database_script(request->database,
                         "CREATE TEMP TABLE ratios (source, known, target, precision, compute, "
                         "bandwidth, multiprocessors,"
                         "  clock, flags, value, unit, is_time, speedup, speedup_low, "
                         "speedup_high, bound, obstacle, held_to)",
                         error))
        return false;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(known, &observed[i]);
    g_autoptr(json_t) values =
        json_pack("{so so ss so sb}", "source", json_text(observed[0].model->gpu), "known",
                  known_names(known), "precision",
                  request->needs.precision ? request->needs.precision : "fp32", "unit",
                  json_text_or_null(first.unit), "is_time", first.is_time);
    if (figures)
        json_put(values, "value", json_real(first.number));
    for (guint i = 0; i < request->targets->len; i++)
        if (!add_row(request, known, request->targets->pdata[i], values, error))
            return false;
    return true;
}
