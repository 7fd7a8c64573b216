#include "import/parsed.h"

#include "api/conditions.h"
#include "base/digest.h"
#include "base/statistics.h"
#include "registry.h"
#include "store/gpu_names.h"

#include <math.h>

void parsed_init(ParsedFile *parsed, const char *path) {
    *parsed = (ParsedFile){.path = path,
                           .devices = json_array(),
                           .results = g_ptr_array_new_with_free_func(g_free),
                           .left_out = json_object(),
                           .numbers = json_object(),
                           .repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void parsed_clear(ParsedFile *parsed) {
    json_decref(parsed->devices);
    g_ptr_array_unref(parsed->results);
    json_decref(parsed->left_out);
    json_decref(parsed->numbers);
    g_hash_table_unref(parsed->repeats);
}

// `reported` keeps the file's name for the device when --device renames it. Past the limit of
// devices, parsed_add() accepts no more results.
size_t parsed_add_device(ParsedFile *parsed, const char *name, const char *host,
                         const char *driver) {
    g_autoptr(json_t) shown = json_text(name[0] ? name : "unnamed device");
    if (json_array_size(parsed->devices) <= MAX_IMPORTED_DEVICES)
        json_array_append_new(parsed->devices,
                              json_pack("{sO sO so so}", "name", shown, "reported", shown, "host",
                                        json_text(host), "driver", json_text_or_null(driver)));
    return json_array_size(parsed->devices) - 1;
}

size_t parsed_find_device(ParsedFile *parsed, const char *name, const char *host) {
    return parsed_find_member(parsed, name, host, 0);
}

size_t parsed_find_member(ParsedFile *parsed, const char *name, const char *host, size_t rank) {
    g_autoptr(json_t) identity =
        json_pack("[ooI]", json_text(name), json_text(host), (json_int_t)rank);
    g_autofree char *key = json_to_line(identity);
    if (!json_object_get(parsed->numbers, key))
        json_put(parsed->numbers, key,
                 json_integer((json_int_t)parsed_add_device(parsed, name, host, "")));
    return (size_t)json_integer_value(json_object_get(parsed->numbers, key));
}

void parsed_leave_out(ParsedFile *parsed, const char *label, size_t count) {
    enum { MOST_LABELS = 1000 };
    g_autofree char *key =
        g_utf8_make_valid(json_object_size(parsed->left_out) < MOST_LABELS ? label : "others", -1);
    if (count > 0)
        json_put(parsed->left_out, key,
                 json_integer(json_integer_value(json_object_get(parsed->left_out, key)) +
                              (json_int_t)count));
}

static bool read_params(const Benchmark *benchmark, const json_t *given, Value *params,
                        GError **error) {
    if (!params_from_json(benchmark->params, given, params, error))
        return false;
    for (size_t i = 0; benchmark->params[i].name; i++)
        if (benchmark->params[i].type == PARAM_SIZE && params[i].whole == 0)
            return FAIL(error, ERROR_INPUT, "a size must be in bytes here, and not a share");
    if (benchmark->check && !benchmark->check(params, error))
        return false;
    if (benchmark->resolve)
        benchmark->resolve(params, &(Target){&nominal_device, "", 1});
    return true;
}

static void put_case(json_t *row, const ImportedResult *result, const Benchmark *benchmark,
                     const Value *params) {
    Value conditions[CONDITION_COUNT];
    params_from_json(condition_params, NULL, conditions, NULL);
    conditions[CONDITION_CONCURRENCY].whole =
        result->is_across_nodes                                    ? CONCURRENCY_CLUSTER
        : result->together > 1 && !result->has_default_concurrency ? CONCURRENCY_NODE
                                                                   : CONCURRENCY_ALONE;
    json_t *described = params_to_json(benchmark->params, params);
    if (json_object_get(described, "library"))
        json_put(described, "library", json_text(result->library ? result->library : "unknown"));
    g_autofree char *key = workload_key(benchmark, params);
    json_put(row, "benchmark", json_text(benchmark->name));
    json_put(row, "params", described);
    json_put(row, "key", json_text(key));
    json_put(row, "conditions", params_to_json(condition_params, conditions));
    json_put(row, "changed", conditions_changed(conditions));
    json_put(row, "backend", json_text(result->backend ? result->backend : "unknown"));
    json_put(row, "measure", json_object());
    g_autofree char *line = json_to_line(row);
    json_put(row, "case_digest", json_integer(text_digest(line)));
}

static void put_work_item(ParsedFile *parsed, json_t *row, const ImportedResult *result) {
    json_put(row, "device_number", json_integer((json_int_t)result->device));
    json_put(row, "peer_number",
             result->peer ? json_integer((json_int_t)*result->peer) : json_null());
    json_put(row, "group_size", json_integer((json_int_t)MAX(result->together, 1)));
    json_put(row, "party",
             json_integer(result->peer ? 2 + (json_int_t)*result->peer : result->together > 1));
    g_autofree char *line = json_to_line(row);
    char *item = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, -1);
    const guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(parsed->repeats, item)) + 1;
    g_hash_table_insert(parsed->repeats, item, GUINT_TO_POINTER(repeat));
    json_put(row, "repeat", json_integer(repeat));
    if (result->group)
        json_put(row, "group", json_integer((json_int_t)result->group));
}

static double put_speed(json_t *row, const ImportedResult *result, double amount) {
    const size_t count = result->samples ? result->samples->len : 0;
    const double *samples = count ? (const double *)(void *)result->samples->data : NULL;
    const Median median = count ? median_of(samples, count) : (Median){result->seconds};
    const double rate = result->rate > 0 ? result->rate : amount / median.value;
    json_t *timing = count ? json_array() : json_null();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(timing, json_real(samples[i]));
    json_put(row, "timing", timing);
    json_put(row, "samples", json_integer((json_int_t)count));
    json_put(row, "rate", json_real(rate));
    json_put(row, "seconds", json_real(result->rate > 0 ? amount / rate : median.value));
    if (count >= FEWEST_SAMPLES) {
        json_put(row, "rate_low", json_real(amount / median.high));
        json_put(row, "rate_high", json_real(amount / median.low));
    }
    return rate;
}

static bool has_group_rate(const Benchmark *benchmark, const Value *params) {
    return partner_spans_group(benchmark_partner(benchmark, params));
}

// gpuvet rounds the parts of a collective down, which would make some sizes other work.
static bool find_work(const Benchmark *benchmark, const json_t *given, const ImportedResult *result,
                      Value *params, WorkModel *work, GError **error) {
    if (!read_params(benchmark, given, params, error))
        return false;
    *work = benchmark->work(params, &nominal_device);
    if (!has_group_rate(benchmark, params))
        return true;
    if (!result->group)
        return FAIL(error, ERROR_INPUT,
                    "a figure of %s depends on the size of its group, which this file cannot give",
                    benchmark->name);
    return benchmark->divide(params, (int)result->together, work, error) &&
           ((json_int_t)collective_size(&work->collective) ==
                json_integer_value(json_object_get(given, "size")) ||
            FAIL(error, ERROR_INPUT, "the size cannot be divided among the members"));
}

// A tool prints its rate with two decimals, and its time with four digits or more.
static bool check_rate(const ImportedResult *result, double rate, GError **error) {
    if (!(rate > 1e-30 && rate < 1e30))
        return FAIL(error, ERROR_INPUT, "the figure comes to a rate of %g, which nothing has",
                    rate);
    return result->printed_rate == 0 || fabs(rate - result->printed_rate) <= 0.006 + 0.01 * rate ||
           FAIL(error, ERROR_INPUT,
                "the row gives %g GB/s, but its size and time give %.4g for %s on %zu ranks; is "
                "the list of ranks whole?",
                result->printed_rate, rate, result->label, result->together);
}

bool parsed_add(ParsedFile *parsed, ImportedResult result, GError **error) {
    g_autoptr(json_t) given = result.params;
    const Benchmark *benchmark = benchmark_find(result.benchmark, error);
    Value params[MAX_PARAMS];
    WorkModel work;
    if (!benchmark)
        return false;
    const bool may_be_left_out = result.may_be_left_out && !result.failure;
    if (!find_work(benchmark, given, &result, params, &work, may_be_left_out ? NULL : error)) {
        parsed_leave_out(parsed, TOO_SMALL_OR_LARGE, 1);
        return may_be_left_out;
    }
    if (parsed->results->len == MAX_IMPORTED_RESULTS ||
        json_array_size(parsed->devices) > MAX_IMPORTED_DEVICES)
        return FAIL(error, ERROR_INPUT, "a file holds at most %d figures of %d devices",
                    MAX_IMPORTED_RESULTS, MAX_IMPORTED_DEVICES);
    g_autoptr(json_t) row = json_object();
    put_case(row, &result, benchmark, params);
    put_work_item(parsed, row, &result);
    if (result.failure) {
        json_put(row, "reason", json_text(result.failure));
        json_put(row, "samples", json_integer(0));
        parsed->failures++;
    } else if (!check_rate(&result, put_speed(row, &result, work.amount / benchmark->unit_size),
                           error)) {
        return false;
    }
    json_put(row, "unit", json_text(work_unit(benchmark, &work)));
    json_put(row, "flops", json_number_or_null(work.flops));
    json_put(row, "bytes", json_number_or_null(work_bytes(&work)));
    json_put(row, "link_bytes", json_number_or_null(work.link_bytes));
    json_put(row, "statistic", json_text(result.statistic));
    json_put(row, "flags",
             result.size_is_assumed ? json_pack("[s]", "assumed_size")
             : has_group_rate(benchmark, params) && !result.failure ? json_pack("[s]", "group_rate")
                                                                    : json_array());
    json_put(row, "label", json_text(result.label));
    json_put(row, "source", json_text(result.source));
    g_ptr_array_add(parsed->results, json_dumps(row, JSON_COMPACT));
    return true;
}

bool parsed_add_group(ParsedFile *parsed, ImportedResult result, const GArray *members,
                      GError **error) {
    g_autoptr(json_t) params = result.params;
    const guint before = parsed->results->len;
    result.together = members->len;
    result.group = before + 1;
    result.has_default_concurrency = result.may_be_left_out = true;
    // If the first member's result is left out, the others' would be too.
    for (guint i = 0; i < members->len && parsed->results->len == before + i; i++) {
        result.device = g_array_index(members, size_t, i);
        result.params = json_incref(params);
        if (!parsed_add(parsed, result, error))
            return false;
    }
    return true;
}

json_t *parsed_result(const ParsedFile *parsed, size_t index) {
    return json_loads(parsed->results->pdata[index], 0, NULL);
}

// OpenCL lists CPUs beside the GPUs.
static bool is_cpu(const char *name) {
    return g_regex_match_simple(
        "\\b(cpu|processor|xeon|epyc|ryzen|opteron|pthread|llvmpipe)\\b|core\\(tm\\)", name,
        G_REGEX_CASELESS, 0);
}

// The name in the file that --device stands for, or NULL.
static const char *kind_to_name(const ParsedFile *parsed, const json_t *models) {
    g_autoptr(json_t) kinds = json_object();
    const char *gpu = NULL, *unknown = NULL;
    size_t gpus = 0, unknowns = 0;
    for (size_t i = 0; i < json_array_size(parsed->devices) && unknowns < 2; i++) {
        const char *name = json_text_at(json_array_get(parsed->devices, i), "reported");
        if (json_object_get(kinds, name) || !json_put(kinds, name, json_true()) || is_cpu(name))
            continue;
        gpu = name;
        gpus++;
        if (!gpu_model_find(models, name, NULL)) {
            unknown = name;
            unknowns++;
        }
    }
    if (json_object_size(kinds) == 1)
        return json_text_at(json_array_get(parsed->devices, 0), "reported");
    return gpus == 1 ? gpu : unknowns == 1 ? unknown : NULL;
}

bool parsed_name_devices(ParsedFile *parsed, const json_t *models, const char *name,
                         GError **error) {
    const json_t *model = gpu_model_find(models, name, NULL);
    const char *kind = kind_to_name(parsed, models);
    if (!kind)
        return FAIL(error, ERROR_INPUT,
                    "%s has several kinds of device, and --device could be meant for more than "
                    "one of them; leave it out",
                    parsed->path);
    for (size_t i = 0; i < json_array_size(parsed->devices); i++) {
        json_t *device = json_array_get(parsed->devices, i);
        if (g_str_equal(json_text_at(device, "reported"), kind)) {
            json_put(device, "name", json_text(model ? json_text_at(model, "gpu") : name));
            json_put(device, "is_named_by_user", json_true());
        }
    }
    return true;
}
