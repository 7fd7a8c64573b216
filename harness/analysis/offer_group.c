#include "analysis/offer_group.h"

#include "store/gpu_names.h"

#include <math.h>
#include <string.h>

static Partner partner_of(const Measurement *measurement) {
    g_autoptr(json_t) given = measurement_params(measurement);
    Value params[MAX_PARAMS];
    json_object_del(given, "library");
    return measurement->benchmark->partner &&
                   params_from_json(measurement->benchmark->params, given, params, NULL)
               ? measurement->benchmark->partner(params)
               : PARTNER_NONE;
}

bool workload_spans_gpus(const Measurement *example) {
    return partner_spans_group(partner_of(example));
}

// Returns how many operations of the measurement make one of the example, or 0 for other work.
static double operations_in(const Measurement *example, const Measurement *measurement) {
    if (g_str_equal(measurement_string(example, "workload_key"),
                    measurement_string(measurement, "workload_key")))
        return workload_spans_gpus(example);
    if (!g_str_equal(example->benchmark->name, "fft") ||
        !g_str_equal(measurement->benchmark->name, "fft_distributed"))
        return 0;
    g_autoptr(json_t) whole = measurement_params(example), split = measurement_params(measurement);
    const bool is_same =
        g_str_equal(json_text_at(whole, "transform"), "c2c") &&
        g_str_equal(json_text_at(whole, "shape"), json_text_at(split, "shape")) &&
        g_str_equal(json_text_at(whole, "precision"), json_text_at(split, "precision"));
    return is_same ? json_number_at(whole, "batch") : 0;
}

// A lent machine's device that the catalogue lacks is taken for the quoted model.
static bool stands_for(const Measurement *measurement, const OfferedGpu *offered) {
    const char *gpu = measurement->observed.model->gpu;
    return g_ascii_strcasecmp(gpu, offered->gpu) == 0 ||
           (offered->own && !gpu_model_find(offered->own->catalogue, gpu, NULL));
}

// Returns how many such groups the offer can run at once. A group that crossed a network stands
// only for whole servers.
static double groups_in(const OfferedGpu *offered, const Measurement *measurement) {
    const int members = measurement->members;
    if (members == 1 || !strstr(measurement_string(measurement, "conditions"), "\"cluster\""))
        return offered->servers * floor((double)offered->gpus / members);
    return members > offered->gpus && members % offered->gpus == 0
               ? floor((double)offered->servers * offered->gpus / members)
               : 0;
}

static bool is_preferred(const Measurement *measurement, const Measurement *other) {
    if (measurement->members != other->members)
        return measurement->members > other->members;
    if (measurement_is_measured(measurement) != measurement_is_measured(other))
        return measurement_is_measured(measurement);
    return measurement->observed.seconds < other->observed.seconds;
}

GroupTime offer_group_time(const OfferedGpu *offered, const Measurement *example,
                           const MeasurementSet *measurements) {
    const Measurement *best = NULL;
    for (guint i = 0; i < measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(measurements, i);
        if (measurement->benchmark->partner && measurement->is_plain &&
            groups_in(offered, measurement) > 0 && operations_in(example, measurement) > 0 &&
            stands_for(measurement, offered) && (!best || is_preferred(measurement, best)))
            best = measurement;
    }
    if (!best)
        return (GroupTime){0};
    // Every GPU takes part in its own unit's collective, but a group shares one transform. The size
    // is the same for every group, whatever bytes the rate counts, so `to_nominal` is undone.
    const double gpus = (double)offered->servers * offered->gpus,
                 sharers = partner_of(best) == PARTNER_ALL ? 1 : gpus / groups_in(offered, best);
    return (GroupTime){best, sharers * operations_in(example, best) / best->to_nominal,
                       best->members > 1 ? fmax((double)offered->gpus / best->members, 1) : 1};
}
