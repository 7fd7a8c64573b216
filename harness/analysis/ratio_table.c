#include "analysis/ratio_table.h"

#include "analysis/estimate.h"
#include "base/locale_number.h"
#include "base/rates.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static const char like_a_time[] =
    "^:|^(?!.*(/| per "
    ")).*(?<![a-z])([nuµm]?s|m?secs?|seconds?|min(ute)?s?|h|hrs?|hours?|days?)(?![a-z])";

static bool read_value(const char *text, json_t *values, GError **error) {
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
    return json_put(values, "value", json_real(value)) &&
           json_put(values, "unit", json_text_or_null(unit)) &&
           json_put(values, "is_time", json_boolean(time_factor(unit) > 0));
}

static json_t *ratio(double target, double source) {
    return isfinite(target / source) ? json_real(target / source) : json_null();
}

bool ratios_create(Database *database, const GpuModel *source, const GArray *targets,
                   const char *precision, const char *value, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{so ss}", "source", json_text(source->gpu), "precision", precision);
    if ((value && !read_value(value, values, error)) ||
        !database_script(database,
                         "CREATE TEMP TABLE ratios (source, target, precision, compute, bandwidth, "
                         "multiprocessors,"
                         "  clock, flags, value, unit, is_time)",
                         error))
        return false;
    for (guint i = 0; i < targets->len; i++) {
        const GpuModel *target = &g_array_index(targets, GpuModel, i);
        json_put(values, "target", json_text(target->gpu));
        json_put(values, "compute", ratio(arithmetic_ratio(source, target, precision), 1));
        json_put(values, "bandwidth", ratio(target->memory_gbs, source->memory_gbs));
        json_put(values, "multiprocessors",
                 ratio(target->multiprocessors, source->multiprocessors));
        json_put(values, "clock",
                 ratio(fmax(target->boost_mhz, target->base_mhz),
                       fmax(source->boost_mhz, source->base_mhz)));
        json_put(values, "flags", estimate_flags_to_json(estimate_flags_between(source, target)));
        if (!database_run(database,
                          "INSERT INTO temp.ratios VALUES (:source, :target, :precision, :compute, "
                          ":bandwidth,"
                          "  :multiprocessors, :clock, :flags, :value, :unit, :is_time)",
                          values, NULL, error))
            return false;
    }
    return true;
}
