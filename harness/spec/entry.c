#include "spec/entry.h"

#include "registry.h"
#include "spec/keys.h"
#include "spec/matrix.h"
#include "spec/string_params.h"
#include "spec/yaml_read.h"

#include <math.h>
#include <string.h>

static const Param backend_param = {
    "backend", PARAM_CHOICE, .default_value = "auto", .choices = backend_names,
    .help = "The API; auto is CUDA for NVIDIA's GPUs, and otherwise OpenCL"};

enum { BENCHMARK, EXCLUDE, SETTINGS, PARAMS = SETTINGS + SETTING_KEYS };

const Key entry_keys[] = {
    [BENCHMARK] = {"benchmark", KEY_SECTION, "The name of the benchmark to run"},
    [EXCLUDE] =
        {"exclude", KEY_SECTION,
         "Cases to drop: a list of maps, each of parameter values that a case must all match"},
    {0},
};

enum { MAX_TIME, TARGET_CI, MIN_SAMPLES, TIMEOUT, MEASURE_KEYS };

const Key measure_key = {"measure", KEY_SECTION,
                         "How long and how precisely each case is measured"};

const Key measure_keys[] = {
    [MAX_TIME] = {"max_time", KEY_TIME, "Sampling stops after this long"},
    [TARGET_CI] = {"target_ci", KEY_SHARE,
                   "Sampling stops once the 95% interval is within this share of the median"},
    [MIN_SAMPLES] = {"min_samples", KEY_COUNT,
                     "The fewest samples to take, even if that exceeds max_time", 1, MAX_SAMPLES},
    [TIMEOUT] = {"timeout", KEY_TIME,
                 "The time limit for a whole case, after which its worker is killed"},
    {0},
};

// With a smaller share, stopping and waking a worker would take longer than the worker's time
// slice.
static const double least_host_share = 0.05;

static const MeasureOptions default_measure = {
    .max_time = 2, .target_ci = 0.005, .min_samples = 10};

typedef struct {
    Job *job;
    GHashTable *seen; // the job's cases, as a set
    GPtrArray *axes;  // owns them all; the first are the defaults of the settings
    MeasureOptions measure;
    size_t cells, range_values;
    double text_bytes; // of all cases so far
} Expansion;

const Param *setting_param(size_t index) {
    return index == 0 ? &backend_param : &condition_params[index - 1];
}

void name_setting_keys(const char **keys) {
    for (size_t i = 0; i < SETTING_AXES; i++)
        keys[i] = setting_param(i)->name;
    keys[SETTING_AXES] = measure_key.name;
    keys[SETTING_KEYS] = NULL;
}

static bool read_measure(const YamlNode *node, MeasureOptions *measure, GError **error) {
    const Key *keys = measure_keys;
    const YamlNode *given[MEASURE_KEYS];
    return !node ||
           (read_keys_of(node, measure_key.name, keys, given, error) &&
            read_real(given[MAX_TIME], keys[MAX_TIME].name, parse_time, &measure->max_time,
                      error) &&
            read_real(given[TARGET_CI], keys[TARGET_CI].name, parse_share, &measure->target_ci,
                      error) &&
            read_count_of(given[MIN_SAMPLES], &keys[MIN_SAMPLES], &measure->min_samples, error) &&
            read_real(given[TIMEOUT], keys[TIMEOUT].name, parse_time, &measure->timeout, error));
}

static guint hash_case(const void *pointer) {
    const Case *c = pointer;
    return values_hash(c->params, params_count(c->benchmark->params)) ^ c->backend ^
           values_hash(c->conditions, CONDITION_COUNT) * 11 ^ g_double_hash(&c->measure.max_time) ^
           g_double_hash(&c->measure.target_ci) * 3 ^ g_double_hash(&c->measure.timeout) * 5 ^
           (guint)c->measure.min_samples * 7;
}

static gboolean same_case(const void *left, const void *right) {
    const Case *a = left, *b = right;
    bool same = a->benchmark == b->benchmark && a->backend == b->backend &&
                a->measure.max_time == b->measure.max_time &&
                a->measure.target_ci == b->measure.target_ci &&
                a->measure.min_samples == b->measure.min_samples &&
                a->measure.timeout == b->measure.timeout;
    for (size_t i = 0; i < CONDITION_COUNT; i++)
        same = same && value_equal(&a->conditions[i], &b->conditions[i]);
    for (size_t i = 0; i < MAX_PARAMS; i++)
        same = same && value_equal(&a->params[i], &b->params[i]);
    return same;
}

// The parameter of the type PARAM_AXES, if the entry gives it. Its members are the last axes.
typedef struct {
    size_t position;
    Param members[MAX_VARIABLES + 1];
} Variables;

static bool add_cases(Expansion *expansion, const Matrix *matrix, const Variables *variables,
                      Case draft, FileLocation location, GError **error) {
    const Benchmark *benchmark = draft.benchmark;
    for (size_t cell = 0; cell < matrix->cells; cell++) {
        Value values[MAX_AXES] = {{0}};
        if (!matrix_cell(matrix, cell, values))
            continue;
        draft.backend = (BackendId)values[0].whole;
        memcpy(draft.conditions, values + 1, sizeof draft.conditions);
        const size_t count = params_count(benchmark->params);
        memcpy(draft.params, values + SETTING_AXES, count * sizeof *draft.params);
        if (variables->members[0].name)
            draft.params[variables->position] =
                gather_variables(variables->members, values + SETTING_AXES + count);
        if (benchmark->check && !benchmark->check(draft.params, error)) {
            g_autofree char *label = params_label(benchmark->params, draft.params);
            g_prefix_error(error, "%s %s: ", benchmark->name, label);
            return error_add_location(location, error);
        }
        if (draft.conditions[CONDITION_HOST_SHARE].real < least_host_share)
            return FAIL_AT(error, location, "host_share is at least %g%%", 100 * least_host_share);
        if (!condition_is_default(draft.conditions, CONDITION_PAUSE) &&
            !condition_is_default(draft.conditions, CONDITION_DURATION))
            return FAIL_AT(
                error, location,
                "a duration is an unbroken load, and cannot have a pause; set duration: none here");
        if (g_hash_table_contains(expansion->seen, &draft)) {
            expansion->job->duplicates++;
            continue;
        }
        Case *kept = g_new(Case, 1);
        *kept = draft;
        g_ptr_array_add(expansion->job->cases, kept);
        g_hash_table_add(expansion->seen, kept);
    }
    return true;
}

static const Axis *read_axis(Expansion *expansion, const Param *param, const YamlNode *node,
                             GError **error) {
    Axis *axis = axis_read(param, node, &expansion->range_values, error);
    if (axis)
        g_ptr_array_add(expansion->axes, axis);
    return axis;
}

const Benchmark *read_benchmark_name(const YamlNode *name, GError **error) {
    if (!read_text(name, "benchmark", error))
        return NULL;
    const Benchmark *benchmark = benchmark_find(name->text, error);
    if (!benchmark)
        error_add_location(name->location, error);
    return benchmark;
}

static const Benchmark *read_benchmark(const YamlNode *entry, GError **error) {
    const YamlNode *name = find_key(entry, "benchmark");
    if (!name) {
        FAIL_AT(error, entry->location,
                "an entry needs the key 'benchmark', as in '- benchmark: %s'", benchmarks[0]->name);
        return NULL;
    }
    return read_benchmark_name(name, error);
}

static bool add_axis(Matrix *matrix, const Axis *axis) {
    if (axis)
        matrix_add_axis(matrix, axis);
    return axis != NULL;
}

// `settings` and `given` have the entry's node, or NULL, for each setting and each parameter.
static bool read_axes(Expansion *expansion, const YamlNode *const *settings, const Param *params,
                      const YamlNode *const *given, Matrix *matrix, Variables *variables,
                      GError **error) {
    for (size_t i = 0; i < SETTING_AXES; i++)
        if (!add_axis(matrix, settings[i]
                                  ? read_axis(expansion, setting_param(i), settings[i], error)
                                  : g_ptr_array_index(expansion->axes, i)))
            return false;
    for (size_t i = 0; params[i].name; i++) {
        const bool has_members = params[i].type == PARAM_AXES && given[i];
        variables->position = has_members ? i : variables->position;
        if ((has_members && !name_variables(&params[i], given[i], variables->members, error)) ||
            !add_axis(matrix,
                      read_axis(expansion, &params[i], has_members ? NULL : given[i], error)))
            return false;
    }
    for (size_t i = 0; variables->members[i].name; i++)
        if (!add_axis(matrix, read_axis(expansion, &variables->members[i],
                                        yaml_value(given[variables->position], i), error)))
            return false;
    return true;
}

// Each case repeats its texts in its key, so a range can multiply a long text as aliases can.
static bool count_text(Expansion *expansion, const Matrix *matrix, FileLocation location,
                       GError **error) {
    enum { LIMIT_MIB = 64 };
    for (size_t i = 0; i < matrix->axis_count; i++) {
        const Axis *axis = matrix->axes[i];
        for (guint v = 0; axis->param->type >= PARAM_TEXT && v < axis->values->len; v++) {
            const Value *value = axis->values->pdata[v];
            expansion->text_bytes +=
                (double)strlen(value->text) * (double)matrix->cells / axis->values->len;
        }
    }
    return expansion->text_bytes <= LIMIT_MIB << 20 ||
           FAIL_AT(error, location,
                   "with this entry, the job's cases pass the limit of %d MiB of text", LIMIT_MIB);
}

static bool read_entry(Expansion *expansion, const YamlNode *entry, GError **error) {
    Case draft = {.benchmark = read_benchmark(entry, error), .measure = expansion->measure};
    if (!draft.benchmark)
        return false;
    const char *keys[PARAMS + MAX_PARAMS + 1] = {0};
    const YamlNode *given[G_N_ELEMENTS(keys)];
    const Param *params = draft.benchmark->params;
    name_keys(entry_keys, keys);
    name_setting_keys(keys + SETTINGS);
    for (size_t i = 0; params[i].name; i++)
        keys[PARAMS + i] = params[i].name;
    if (!read_keys(entry, "an entry", keys, given, error) ||
        !read_measure(given[SETTINGS + SETTING_AXES], &draft.measure, error))
        return false;
    if (draft.measure.timeout == 0)
        draft.measure.timeout = fmax(60, 3 * draft.measure.max_time);
    const double least_time = draft.measure.min_samples * measure_sample_time(&draft.measure);
    if (least_time > draft.measure.timeout)
        return FAIL_AT(error, entry->location, "min_samples take %s, which is past the timeout",
                       format_time(least_time).text);

    g_auto(Matrix) matrix = {0};
    Variables variables = {0};
    if (!read_axes(expansion, given + SETTINGS, params, given + PARAMS, &matrix, &variables, error))
        return false;
    expansion->cells += matrix.cells;
    if (expansion->cells > MAX_CASES)
        return FAIL_AT(error, entry->location,
                       "with this entry, the job passes the limit of %d cases", MAX_CASES);
    return count_text(expansion, &matrix, entry->location, error) &&
           (!given[EXCLUDE] ||
            matrix_exclude(&matrix, given[EXCLUDE], &expansion->range_values, error)) &&
           add_cases(expansion, &matrix, &variables, draft, entry->location, error);
}

static void free_axis(void *axis) {
    axis_free(axis);
}

bool read_entries(const YamlNode *entries, const YamlNode *const *defaults, Job *job,
                  GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_case, same_case);
    g_autoptr(GPtrArray) axes = g_ptr_array_new_with_free_func(free_axis);
    Expansion expansion = {job, seen, axes, default_measure};
    for (size_t i = 0; i < SETTING_AXES; i++)
        if (!read_axis(&expansion, setting_param(i), defaults[i], error))
            return false;
    if (!read_measure(defaults[SETTING_AXES], &expansion.measure, error))
        return false;
    if (entries->kind != YAML_LIST || yaml_count(entries) == 0)
        return FAIL_AT(error, entries->location,
                       "benchmarks must be a list of entries, such as '- benchmark: %s'",
                       benchmarks[0]->name);
    for (size_t i = 0; i < yaml_count(entries); i++) {
        if (!read_entry(&expansion, yaml_item(entries, i), error))
            return false;
        g_ptr_array_set_size(axes, SETTING_AXES);
    }
    return true;
}
