#include "api/conditions.h"

#include "base/statistics.h"

// The default of each condition must be its first choice, or 100% for a fraction.
const Param condition_params[] = {
    [CONDITION_CACHE] = {"cache", PARAM_CHOICE, .default_value = "warm", CHOICES("warm", "cold"),
                         .help = "Whether the device's cache is emptied before each operation"},
    [CONDITION_CONCURRENCY] = {"concurrency", PARAM_INT, .default_value = "alone",
                               CHOICES("alone", "pairs", "node", "cluster"),
                               .help = "Which devices run at once, or how many on each node"},
    [CONDITION_DURATION] = {"duration", PARAM_TIME, .default_value = "none", CHOICES("none"),
                            .help = "How long the load is held, with checks throughout"},
    [CONDITION_HOST_CORES] = {"host_cores", PARAM_INT, .default_value = "all", CHOICES("all"),
                              .help = "The cores that a device's worker may use"},
    [CONDITION_HOST_SHARE] = {"host_share", PARAM_FRACTION, .default_value = "100%",
                              .help = "The worker's share of CPU time, to imitate a slower CPU"},
    [CONDITION_NETWORK] = {"network", PARAM_CHOICE, .default_value = "idle",
                           CHOICES("idle", "busy"),
                           .help = "Whether MPI traffic between the nodes runs meanwhile"},
    [CONDITION_NUMA] = {"numa", PARAM_CHOICE, .default_value = "near",
                        CHOICES("near", "far", "any"),
                        .help =
                            "Where the worker's threads and memory are, relative to the device"},
    [CONDITION_PAUSE] = {"pause", PARAM_TIME, .omitted_at_default = true, .default_value = "none",
                         CHOICES("none"), .help = "How long the device idles before each sample"},
    [CONDITION_SM_SHARE] = {"sm_share", PARAM_FRACTION, .default_value = "100%",
                            .help = "The share of the device's multiprocessors"},
    [CONDITION_SPREAD] = {"spread", PARAM_CHOICE, .default_value = "packed",
                          CHOICES("packed", "apart"),
                          .help = "Whether concurrent devices are near or far in the PCIe tree"},
    {0},
};

bool condition_is_default(const Value *conditions, Condition which) {
    const Value usual = {.real = condition_params[which].type == PARAM_FRACTION};
    return value_equal(&conditions[which], &usual);
}

double conditions_added_seconds(const Value *conditions, const MeasureOptions *measure) {
    return conditions[CONDITION_DURATION].real +
           conditions[CONDITION_PAUSE].real * MAX(measure->min_samples, FEWEST_SAMPLES);
}

json_t *conditions_changed(const Value *conditions) {
    json_t *changed = json_object();
    for (Condition i = 0; i < CONDITION_COUNT; i++)
        if (!condition_is_default(conditions, i))
            json_put(changed, condition_params[i].name,
                     value_to_json(&condition_params[i], &conditions[i]));
    return changed;
}

char *conditions_changed_label(const Value *conditions) {
    GString *text = g_string_new(NULL);
    for (Condition i = 0; i < CONDITION_COUNT; i++)
        if (!condition_is_default(conditions, i))
            value_append(text, &condition_params[i], &conditions[i]);
    return g_string_free(text, false);
}
