#include "analysis/predict_cases.h"

#include "analysis/reference.h"

// Where the measurements for one --work come from, in the order of preference.
typedef enum { FROM_SOURCES, FROM_OTHER_GPUS, FROM_REFERENCE } Pool;

// What becomes of a measurement. Where --work options disagree, the greatest value counts.
typedef enum { NO_MATCH, NOT_ALONE, NOT_NEAREST, CHOSEN } Choice;

// Returns the position of a measurement's GPU model among the sources, or the number of sources.
static guint source_position(const Prediction *request, const Measurement *measurement) {
    guint position = request->sources->len;
    g_ptr_array_find(request->sources, measurement->observed.model, &position);
    return position;
}

static bool is_in_pool(const Prediction *request, Pool pool, const Measurement *measurement) {
    if (pool == FROM_REFERENCE || measurement_is_reference(measurement))
        return pool == FROM_REFERENCE && measurement_is_reference(measurement);
    return pool == FROM_SOURCES ? source_position(request, measurement) < request->sources->len
                                : !measurement->observed.model->is_cpu;
}

// `filter` may be NULL.
static bool is_match(const Prediction *request, const WorkloadFilter *filter,
                     const Measurement *measurement) {
    g_autoptr(json_t) params = measurement_params(measurement);
    return (!filter || workload_filter_matches(filter, measurement)) &&
           (!request->needs.precision || measurement->observed.is_program ||
            g_str_equal(json_text_at(params, "precision"), request->needs.precision));
}

// `choices` maps a Measurement to its Choice.
static Choice choice_of(GHashTable *choices, const Measurement *measurement) {
    return (Choice)GPOINTER_TO_UINT(g_hash_table_lookup(choices, measurement));
}

static void raise_choice(GHashTable *choices, Measurement *measurement, Choice choice) {
    if (choice > choice_of(choices, measurement))
        g_hash_table_insert(choices, measurement, GUINT_TO_POINTER(choice));
}

// As in `cost`, a filter means the matches that are nearest to the benchmark's defaults. Returns
// false if nothing was chosen.
static bool choose(const Prediction *request, const WorkloadFilter *filter, Pool pool,
                   GHashTable *choices) {
    const GPtrArray *measurements = request->measurements->items;
    g_autoptr(GPtrArray) usable = g_ptr_array_new();
    for (guint i = 0; i < measurements->len; i++) {
        Measurement *measurement = measurements->pdata[i];
        if (!is_in_pool(request, pool, measurement) || !is_match(request, filter, measurement))
            continue;
        raise_choice(choices, measurement,
                     measurement_is_basis(measurement) ? NOT_NEAREST : NOT_ALONE);
        if (measurement_is_basis(measurement))
            g_ptr_array_add(usable, measurement);
    }
    g_autoptr(GPtrArray) chosen = filter ? nearest_to_defaults(usable) : g_ptr_array_ref(usable);
    for (guint i = 0; i < chosen->len; i++)
        raise_choice(choices, chosen->pdata[i], CHOSEN);
    return chosen->len > 0;
}

static bool choose_work(const Prediction *request, const char *text, GHashTable *choices,
                        GError **error) {
    g_auto(WorkloadFilter) filter = {0};
    if (!workload_filter_parse_option(text, &filter, error))
        return false;
    if (choose(request, &filter, FROM_SOURCES, choices) ||
        choose(request, &filter, FROM_OTHER_GPUS, choices))
        return true;
    workload_filter_default_precision(&filter, request->needs.precision);
    if (!reference_add_always(request->measurements, &filter, error))
        return false;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return choose(request, &filter, FROM_REFERENCE, choices) ||
           FAIL(error, ERROR_INPUT,
                "--work '%.60s'%s%s matches no result that ran on a whole card by itself, in the "
                "database or among the reference results",
                valid, request->needs.precision ? " with --precision " : "",
                request->needs.precision ? request->needs.precision : "");
}

// Lower is better: the example's own library and conditions, and then one's own measurement.
static int unlikeness(const Measurement *example, const Measurement *other) {
    return 4 * !g_str_equal(measurement_string(example, "tool"),
                            measurement_string(other, "tool")) +
           2 * !g_str_equal(measurement_string(example, "conditions"),
                            measurement_string(other, "conditions")) +
           !measurement_is_measured(other);
}

GPtrArray *known_on_each_model(const Measurement *example, const GPtrArray *candidates) {
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GHashTable) best = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const Measurement *other = candidates->pdata[i],
                          *rival = g_hash_table_lookup(best, other->observed.model);
        if (g_str_equal(other->observed.model->gpu, example->observed.model->gpu))
            continue;
        if (!rival)
            g_ptr_array_add(models, (GpuModel *)other->observed.model);
        if (!rival || unlikeness(example, other) < unlikeness(example, rival))
            g_hash_table_insert(best, (GpuModel *)other->observed.model, (Measurement *)other);
    }
    GPtrArray *known = g_ptr_array_new();
    g_ptr_array_add(known, (Observation *)&example->observed);
    for (guint i = 0; i < models->len; i++)
        g_ptr_array_add(known,
                        &((Measurement *)g_hash_table_lookup(best, models->pdata[i]))->observed);
    return known;
}

// A workload's cases are those of the first source that has the workload.
static void add_case(const Prediction *request, const Measurement *example, GHashTable *choices,
                     GArray *cases) {
    const GPtrArray *same = measurement_set_for_workload(
        request->measurements, measurement_string(example, "workload_key"));
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const Measurement *first = NULL;
    for (guint i = 0; i < same->len; i++) {
        if (choice_of(choices, same->pdata[i]) != CHOSEN)
            continue;
        g_ptr_array_add(candidates, same->pdata[i]);
        if (!first || source_position(request, same->pdata[i]) < source_position(request, first))
            first = same->pdata[i];
    }
    if (first && first->observed.model == example->observed.model)
        g_array_append_val(cases, ((KnownCase){example, known_on_each_model(example, candidates)}));
}

bool known_cases_find(const Prediction *request, const char *const *work, KnownCases *found,
                      GError **error) {
    g_autoptr(GHashTable) choices = g_hash_table_new(NULL, NULL);
    *found = (KnownCases){g_array_new(false, false, sizeof(KnownCase))};
    if (!work)
        choose(request, NULL, FROM_SOURCES, choices);
    for (; work && *work; work++)
        if (!choose_work(request, *work, choices, error))
            return false;
    for (guint i = 0; i < request->measurements->items->len; i++) {
        const Measurement *measurement = measurement_at(request->measurements, i);
        const Choice choice = choice_of(choices, measurement);
        found->not_alone += choice == NOT_ALONE;
        found->not_nearest += choice == NOT_NEAREST && !measurement_is_reference(measurement);
        if (choice == CHOSEN)
            add_case(request, measurement, choices, found->cases);
    }
    return true;
}

void known_cases_clear(KnownCases *found) {
    for (guint i = 0; found->cases && i < found->cases->len; i++)
        g_ptr_array_unref(g_array_index(found->cases, KnownCase, i).known);
    g_clear_pointer(&found->cases, g_array_unref);
}
