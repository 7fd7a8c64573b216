#include "analysis/host_study.h"

#include "analysis/reference.h"

#include <math.h>

bool host_study_create(Database *database, GError **error) {
    return database_script(
        database,
        "CREATE TEMP TABLE reference_trial (device, benchmark, params, unit, cores, share, rate, "
        "rate_low, rate_high, seconds, link_bytes, cpu_work, basis);"
        "CREATE TEMP TABLE predicted_time (is_reference, source, benchmark, params, gpu, seconds, "
        "speed, speed_low, speed_high, obstacle)",
        error);
}

static bool add_prediction(const HostStudy *study, const Measurement *source,
                           const Estimate *result, GError **error) {
    g_autoptr(json_t) values = json_copy(source->row);
    const double seconds = source->observed.seconds;
    const char *obstacle = result->obstacle ? result->obstacle
                           : result->flags & ESTIMATE_DOES_NOT_FIT
                               ? "the work does not fit in the card's memory"
                               : NULL;
    json_put(values, "is_reference", json_boolean(measurement_is_reference(source)));
    json_put(values, "gpu", json_text(study->target->gpu));
    json_put(values, "obstacle", json_text(obstacle));
    if (!obstacle) {
        json_put(values, "seconds", json_real(result->seconds));
        json_put(values, "speed", json_real(seconds / result->seconds));
        json_put(values, "low", json_real(seconds / result->high));
        json_put(values, "high", json_real(seconds / result->low));
    }
    return database_run(study->database,
                        "INSERT INTO temp.predicted_time VALUES (:is_reference, :card, :benchmark, "
                        ":params, :gpu, :seconds, :speed, :low, :high, :obstacle)",
                        values, NULL, error);
}

static bool add_trial(Database *database, const Measurement *workload, const ReferenceResult *trial,
                      const char *basis, GError **error) {
    g_autoptr(json_t) values = json_copy(workload->row);
    g_autoptr(json_t) own = json_pack(
        "{si sf sf sf sf sf sf sf ss}", "cores", (int)trial->host_cores, "share", trial->host_share,
        "rate", workload->amount / trial->seconds, "low", workload->amount / trial->high, "high",
        workload->amount / trial->low, "seconds", trial->seconds, "link_bytes",
        workload->observed.work.link_bytes, "cpu_work", trial->host_seconds, "basis", basis);
    json_object_update(values, own);
    return database_run(
        database,
        "INSERT INTO temp.reference_trial VALUES (:card, :benchmark, :params, :unit, :cores, "
        ":share, :rate, :low, :high, :seconds, :link_bytes, :cpu_work, :basis)",
        values, NULL, error);
}

// One thread starts the work, and falls behind once that takes longer than the card needs. A thread
// that waits for each answer is stopped in its waits too, as the study's round trips show.
static bool add_modelled_trials(Database *database, const Measurement *workload, GError **error) {
    static const struct {
        double cores, share;
    } settings[] = {{1, 1}, {1, 0.75}, {1, 0.5}, {1, 0.25}, {2, 1}};
    const Observation *observed = &workload->observed;
    const double host = fmin(json_number_at(workload->row, "host_seconds"), observed->seconds);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const double seconds =
            fmax(observed->seconds,
                 (observed->work.is_timed_by_host ? observed->seconds : host) / settings[i].share);
        const ReferenceResult trial = {.host_cores = settings[i].cores,
                                       .host_share = settings[i].share,
                                       .seconds = seconds,
                                       .low = seconds,
                                       .high = seconds,
                                       .host_seconds = host};
        if (!add_trial(database, workload, &trial,
                       observed->size_spread > 0 ? "interpolated" : "modelled", error))
            return false;
    }
    return true;
}

// The study's own rows count where they tried both fewer cores and a share of the CPU's time.
static bool add_trials(Database *database, const GArray *results, const Measurement *workload,
                       GError **error) {
    g_autoptr(GPtrArray) trials = g_ptr_array_new();
    double most_cores = 0;
    for (guint i = 0; i < results->len; i++) {
        ReferenceResult *result = &g_array_index(results, ReferenceResult, i);
        if (result->host_cores == 0 || !g_str_equal(result->gpu, workload->observed.model->gpu))
            continue;
        g_autofree char *key = workload_key(result->benchmark, result->params);
        if (g_str_equal(key, measurement_string(workload, "workload_key"))) {
            g_ptr_array_add(trials, result);
            most_cores = fmax(most_cores, result->host_cores);
        }
    }
    if (most_cores <= 1)
        return add_modelled_trials(database, workload, error);
    for (guint i = 0; i < trials->len; i++)
        if (!add_trial(database, workload, trials->pdata[i], "measured", error))
            return false;
    return true;
}

static bool add_workload(const HostStudy *study, const GArray *results,
                         const WorkloadFilter *filter, GError **error) {
    const GPtrArray *items = study->measurements->items;
    const guint first = items->len;
    if (!reference_add_always(study->measurements, filter, error))
        return false;
    if (items->len == first)
        return true;
    const Measurement *workload = items->pdata[items->len - 1];
    if (!study->target)
        return add_trials(study->database, results, workload, error);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = first; i < items->len; i++)
        g_ptr_array_add(known, &((Measurement *)items->pdata[i])->observed);
    const Estimate result = estimate((const Observation *const *)known->pdata, known->len,
                                     study->target, (ProgramNeeds){0});
    workload = items->pdata[first + result.nearest];
    return add_trials(study->database, results, workload, error) &&
           (g_str_equal(workload->observed.model->gpu, study->target->gpu) ||
            add_prediction(study, workload, &result, error));
}

bool host_study_add_reference(const HostStudy *study, const WorkloadFilter *filter,
                              GError **error) {
    const GArray *results = reference_results(study->measurements, error);
    if (!results || filter)
        return results && add_workload(study, results, filter, error);
    for (guint i = 0; i < results->len; i++) {
        const ReferenceResult *result = &g_array_index(results, ReferenceResult, i);
        if (result->host_cores <= 1)
            continue;
        g_auto(WorkloadFilter) studied = {
            result->benchmark, params_to_json(result->benchmark->params, result->params)};
        json_object_del(studied.params, "library");
        if (!add_workload(study, results, &studied, error))
            return false;
    }
    return true;
}

static bool is_fastest_on_its_model(const MeasurementSet *measurements, const Measurement *own) {
    const GPtrArray *same =
        measurement_set_for_workload(measurements, measurement_string(own, "workload_key"));
    for (guint i = 0; i < same->len; i++) {
        const Measurement *other = same->pdata[i];
        if (measurement_is_measured(other) && other->observed.model == own->observed.model &&
            other->observed.seconds < own->observed.seconds &&
            g_str_equal(measurement_string(other, "params"), measurement_string(own, "params")))
            return false;
    }
    return true;
}

// A workload may have run only with a limited CPU, so its fastest result stands for the card.
bool host_study_predict_own(const HostStudy *study, GError **error) {
    for (guint i = 0; i < study->measurements->items->len; i++) {
        const Measurement *own = measurement_at(study->measurements, i);
        if (!measurement_is_measured(own) ||
            g_str_equal(own->observed.model->gpu, study->target->gpu) ||
            !is_fastest_on_its_model(study->measurements, own))
            continue;
        Observation observed = own->observed;
        if (observed.usual_inefficiency == 0)
            reference_assume_costs(&observed);
        const Estimate result =
            estimate(&(const Observation *){&observed}, 1, study->target, (ProgramNeeds){0});
        if (!add_prediction(study, own, &result, error))
            return false;
    }
    return true;
}
