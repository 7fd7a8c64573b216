#include "analysis/fixed_cost.h"

#include "analysis/measurement.h"
#include "base/statistics.h"

#include <math.h>
#include <string.h>

// Only work that is at most this long shows the fixed cost. A kind without such work is assumed to
// cost one launch, on a host that is somewhat slower than those of the reference results.
static const double longest_small_work = 300e-6, one_launch = 5e-6;
// Work that takes this many times as long as the smallest of its kind shows the inefficiency.
static const double large_over_small = 8;

typedef struct {
    Observation *observed;
    double ideal;
} SizedWork;

// Returns a key that is equal for workloads that launch the same kernels in the same way, whatever
// their size.
static char *kind_of(const Measurement *measurement) {
    static const char *const sizes[] = {"size",      "shape",     "batch",      "precision",
                                        "placement", "transform", "iterations", "intensity"};
    g_autoptr(json_t) params = measurement_params(measurement);
    size_t dimensions = 0;
    for (const char *at = json_text_at(params, "shape"); (at = strchr(at, 'x')); at++)
        dimensions++;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        json_object_del(params, sizes[i]);
    g_autofree char *rest = json_to_line(params);
    return g_strdup_printf("%s %s %s %s %s %s %zu", measurement->observed.model->gpu,
                           measurement->benchmark->name, measurement_string(measurement, "backend"),
                           measurement_string(measurement, "origin"),
                           measurement_string(measurement, "conditions"), rest, dimensions);
}

static int by_ideal(const void *left, const void *right) {
    const double difference = ((const SizedWork *)left)->ideal - ((const SizedWork *)right)->ideal;
    return (difference > 0) - (difference < 0);
}

static void fit_kind(void *kind G_GNUC_UNUSED, void *array, void *context G_GNUC_UNUSED) {
    g_array_sort(array, by_ideal);
    const SizedWork *members = (const SizedWork *)(void *)((GArray *)array)->data;
    const size_t count = ((GArray *)array)->len;
    g_autofree double *values = g_new(double, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (members[i].observed->seconds >= large_over_small * members[0].observed->seconds)
            values[found++] = members[i].observed->seconds / members[i].ideal;
    const double inefficiency = found ? median_of(values, found).value : ASSUMED_INEFFICIENCY;
    found = 0;
    for (size_t i = 0; i < MAX(count / 4, 1); i++)
        if (members[i].observed->seconds <= longest_small_work)
            values[found++] =
                fmax(members[i].observed->seconds - inefficiency * members[i].ideal, 0);
    const double fixed = found ? median_of(values, found).value : one_launch;
    for (size_t i = 0; i < count; i++) {
        members[i].observed->usual_inefficiency = inefficiency;
        members[i].observed->fixed_seconds = fixed;
    }
}

void find_fixed_costs(const GPtrArray *measurements) {
    g_autoptr(GHashTable) kinds =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < measurements->len; i++) {
        Measurement *each = measurements->pdata[i];
        const SizedWork member = {&each->observed,
                                  ideal_seconds(&each->observed.work, each->observed.model)};
        if (!measurement_is_basis(each) || !(member.ideal > 0))
            continue;
        g_autofree char *kind = kind_of(each);
        GArray *members = g_hash_table_lookup(kinds, kind);
        if (!members)
            g_hash_table_insert(kinds, g_steal_pointer(&kind),
                                members = g_array_new(false, false, sizeof(SizedWork)));
        g_array_append_val(members, member);
    }
    g_hash_table_foreach(kinds, fit_kind, NULL);
}
