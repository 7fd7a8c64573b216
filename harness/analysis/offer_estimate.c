#include "analysis/offer_estimate.h"

#include "analysis/offer_group.h"
#include "store/gpu_names.h"

#include <math.h>

// A result from another host and another day is known only to this factor.
static const double margin_of_other_hosts = 1.05;

static bool is_for_share(const Measurement *measurement, const WorkloadShare *share) {
    return measurement->is_plain && workload_filter_matches(&share->filter, measurement);
}

static bool is_model(const Measurement *measurement, const char *gpu) {
    return g_ascii_strcasecmp(measurement->observed.model->gpu, gpu) == 0;
}

// Lower is better: the group nearest to a whole server, one's own measurement, the usual
// conditions.
static int preference(const Measurement *measurement, int gpus) {
    const int distance =
        measurement->members <= gpus ? gpus - measurement->members : gpus + measurement->members;
    const bool is_special =
        g_regex_match_simple("duration|cache", measurement_string(measurement, "conditions"), 0, 0);
    return 4 * distance + 2 * !measurement_is_measured(measurement) + is_special;
}

// Returns the preferred measurement; among equals, that of the fastest library or back end. `gpu`
// is NULL for any GPU model.
static const Measurement *best_measurement(const MeasurementSet *measurements,
                                           const WorkloadShare *share, const char *gpu, int gpus) {
    const GPtrArray *candidates = measurement_set_for_workload(
        measurements, measurement_string(share->example, "workload_key"));
    const Measurement *best = NULL;
    for (guint i = 0; candidates && i < candidates->len; i++) {
        const Measurement *measurement = candidates->pdata[i];
        if (!is_for_share(measurement, share) || (gpu && !is_model(measurement, gpu)))
            continue;
        const int lead = best ? preference(best, gpus) - preference(measurement, gpus) : 1;
        if (lead > 0 || (lead == 0 && measurement->observed.seconds * measurement->to_nominal <
                                          best->observed.seconds * best->to_nominal))
            best = measurement;
    }
    return best;
}

static json_t *no_estimate(const char *reason) {
    return json_pack("{ss}", "obstacle", reason);
}

static json_t *failure(const char *reason) {
    return json_pack("{ss sb}", "obstacle", reason, "is_failure", true);
}

static json_t *too_large(void) {
    return json_pack("{ss so}", "obstacle", "it does not fit in the card's memory", "flags",
                     estimate_flags_to_json(ESTIMATE_DOES_NOT_FIT));
}

static void scale(Estimate *time, double factor) {
    time->seconds *= factor;
    time->low *= factor;
    time->high *= factor;
}

// Lengthens the estimate for all of a server's GPUs running at once, if a group of that size was
// not measured. The lower bound assumes that fewer GPUs get no more done in total than more GPUs.
// The upper bound assumes that more GPUs move no more data over the link in total than fewer.
// Returns the factor by which the time itself was lengthened.
static double allow_for_contention(const Measurement *measurement, const OfferedGpu *offered,
                                   const MeasurementSet *measurements, Estimate *time) {
    const GPtrArray *candidates =
        measurement_set_for_workload(measurements, measurement_string(measurement, "workload_key"));
    double least = 1;
    for (guint i = 0; measurement->members < offered->gpus && i < candidates->len; i++) {
        const Measurement *other = candidates->pdata[i];
        if (other->is_plain && other->members > offered->gpus && is_model(other, offered->gpu) &&
            is_model(measurement, offered->gpu) &&
            g_str_equal(measurement_string(other, "tool"), measurement_string(measurement, "tool")))
            least = fmax(least, other->observed.seconds / measurement->observed.seconds *
                                    offered->gpus / other->members);
    }
    const double most = measurement->observed.work.link_bytes > 0
                            ? fmax((double)offered->gpus / measurement->members, least)
                            : least;
    scale(time, least);
    time->high *= most / least;
    time->flags |= most > 1 ? ESTIMATE_CONTENTION : 0U;
    return least;
}

static bool has_failed(const MeasurementSet *measurements, const char *gpu,
                       const Measurement *example) {
    g_autofree char *key =
        g_strconcat(gpu, "\t", measurement_string(example, "workload_key"), NULL);
    return json_object_get(measurements->failures, key) != NULL;
}

static json_t *estimate_to_json(const Measurement *measurement, const OfferedGpu *offered,
                                const MeasurementSet *measurements, const char *basis,
                                Estimate time, double slowdown) {
    time.flags |= has_failed(measurements, measurement->observed.model->gpu, measurement)
                      ? ESTIMATE_SOME_FAILED
                      : 0U;
    if (offered->own && (time.flags & ESTIMATE_SOME_FAILED))
        return failure("it failed under the offer's host or tag");
    return json_pack(
        "{ss sf ss ss ss si sf sf sf so}", "origin", measurement_string(measurement, "origin"),
        "slowdown", slowdown, "basis", time.flags & ESTIMATE_CONTENTION ? "predicted" : basis,
        "source", measurement->observed.model->gpu, "tool", measurement_string(measurement, "tool"),
        "together", measurement->members, "seconds", time.seconds * measurement->to_nominal, "low",
        time.low * measurement->to_nominal, "high", time.high * measurement->to_nominal, "flags",
        estimate_flags_to_json(time.flags));
}

static Estimate as_measured(const Measurement *measurement) {
    const double margin = measurement_is_measured(measurement) ? 1 : margin_of_other_hosts;
    return (Estimate){.seconds = measurement->observed.seconds,
                      .low = measurement->low / margin,
                      .high = measurement->high * margin,
                      .flags = measurement->observed.is_doubtful ? ESTIMATE_DOUBTFUL : 0U};
}

static const char *basis_of(const Measurement *measurement) {
    return measurement_is_measured(measurement) ? "measured" : "imported";
}

static json_t *time_as_measured(const Measurement *measurement, const OfferedGpu *offered,
                                const MeasurementSet *measurements) {
    Estimate time = as_measured(measurement);
    const double slowdown = allow_for_contention(measurement, offered, measurements, &time);
    return estimate_to_json(measurement, offered, measurements, basis_of(measurement), time,
                            slowdown);
}

// Returns the best measurement on each GPU model that a prediction can start from. A doubtful one
// counts only if there is no other.
static GPtrArray *find_sources(const WorkloadShare *share, const MeasurementSet *measurements) {
    const GPtrArray *candidates = measurement_set_for_workload(
        measurements, measurement_string(share->example, "workload_key"));
    g_autoptr(GPtrArray) sound = g_ptr_array_new(), doubtful = g_ptr_array_new();
    for (guint i = 0; candidates && i < candidates->len; i++) {
        Measurement *measurement = candidates->pdata[i];
        if (measurement_is_basis(measurement) &&
            measurement ==
                best_measurement(measurements, share, measurement->observed.model->gpu, 1))
            g_ptr_array_add(measurement->observed.is_doubtful ? doubtful : sound, measurement);
    }
    return g_ptr_array_ref(sound->len > 0 ? sound : doubtful);
}

// Predicts from all the GPU models that have the workload. The one that counts most is the source.
static json_t *time_as_predicted(const OfferedGpu *offered, const WorkloadShare *share,
                                 const MeasurementSet *measurements) {
    g_autoptr(GPtrArray) sources = find_sources(share, measurements);
    if (sources->len == 0)
        return no_estimate("it was not measured on a card by itself");
    g_autofree const Observation **known = g_new(const Observation *, sources->len);
    for (guint i = 0; i < sources->len; i++)
        known[i] = &((const Measurement *)sources->pdata[i])->observed;
    Estimate time = estimate(known, sources->len, &offered->model, offered->needs);
    if (time.obstacle)
        return no_estimate(time.obstacle);
    if (time.flags & ESTIMATE_DOES_NOT_FIT)
        return too_large();
    const Measurement *first = sources->pdata[0], *source = sources->pdata[time.nearest];
    if (measurement_is_reference(source) && is_model(source, offered->model.gpu)) {
        time.low = fmin(time.low, time.seconds / margin_of_other_hosts);
        time.high = fmax(time.high, time.seconds * margin_of_other_hosts);
    }
    // The estimate is for the size that the first model ran.
    scale(&time, first->to_nominal / source->to_nominal);
    const double slowdown = allow_for_contention(source, offered, measurements, &time);
    return estimate_to_json(source, offered, measurements, "predicted", time, slowdown);
}

// An offer with a host or tag is judged only by the results under that host or tag. Those may come
// from a loaned server with another GPU model.
static json_t *time_under_selection(const OfferedGpu *offered, const WorkloadShare *share) {
    const MeasurementSet *own = offered->own;
    const Measurement *measurement = best_measurement(own, share, offered->gpu, offered->gpus);
    if (measurement)
        return time_as_measured(measurement, offered, own);
    for (guint i = 0; i < own->items->len; i++)
        if (measurement_at(own, i)->observed.model != measurement_at(own, 0)->observed.model ||
            is_model(measurement_at(own, i), offered->gpu))
            return no_estimate("it was not measured on that card under the offer's host or tag");
    if (!(measurement = best_measurement(own, share, NULL, offered->gpus)))
        return no_estimate(own->items->len ? "it was not measured under the offer's host or tag"
                                           : "no result that counts has the offer's host or tag");
    return offered->is_catalogued &&
                   gpu_model_find(own->catalogue, measurement->observed.model->gpu, NULL)
               ? time_as_predicted(offered, share, own)
               : time_as_measured(measurement, offered, own);
}

// Returns NULL if no group that the offer can form was measured.
static json_t *time_in_group(const OfferedGpu *offered, const WorkloadShare *share,
                             const MeasurementSet *measurements) {
    const GroupTime group = offer_group_time(offered, share->example, measurements);
    if (!group.measurement)
        return NULL;
    Estimate time = as_measured(group.measurement);
    scale(&time, group.factor);
    time.high *= group.spread;
    time.flags |= group.spread > 1 ? ESTIMATE_CONTENTION : 0U;
    json_t *row = estimate_to_json(group.measurement, offered, measurements,
                                   basis_of(group.measurement), time, 1);
    json_put(row, "is_split", json_boolean(group.measurement->members > 1));
    return row;
}

static json_t *time_on_one_gpu(const OfferedGpu *offered, const WorkloadShare *share,
                               const MeasurementSet *all) {
    const MeasurementSet *measurements = offered->own ? offered->own : all;
    const Measurement *measurement =
        best_measurement(measurements, share, offered->gpu, offered->gpus);
    if ((!measurement || measurement_is_reference(measurement)) &&
        has_failed(measurements, offered->gpu, share->example))
        return failure("it failed on this card");
    // Reference results are from another machine, even for the same GPU model.
    if (measurement_is_reference(share->example))
        return time_as_predicted(offered, share, all);
    if (offered->own)
        return time_under_selection(offered, share);
    return measurement ? time_as_measured(measurement, offered, measurements)
                       : time_as_predicted(offered, share, measurements);
}

json_t *offer_estimate(const OfferedGpu *offered, const WorkloadShare *share,
                       const MeasurementSet *all) {
    const MeasurementSet *measurements = offered->own ? offered->own : all;
    if (!work_fits(&(WorkModel){.device_space = offered->needs.memory_bytes}, &offered->model))
        return too_large();
    if (workload_spans_gpus(share->example)) {
        json_t *together = time_in_group(offered, share, measurements);
        if (together)
            return together;
        return has_failed(measurements, offered->gpu, share->example)
                   ? failure("it failed on this card")
                   : no_estimate(
                         "it spans GPUs, and no group that the offer can form was measured");
    }
    g_autoptr(json_t) alone = time_on_one_gpu(offered, share, all);
    // An FFT that is too large for one GPU may have been measured on several.
    json_t *together = json_object_get(alone, "obstacle") && !json_object_get(alone, "is_failure")
                           ? time_in_group(offered, share, measurements)
                           : NULL;
    return together ? together : g_steal_pointer(&alone);
}
