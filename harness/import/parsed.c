#include "import/parsed.h"

#include "api/conditions.h"
#include "base/digest.h"
#include "base/statistics.h"
#include "base/text.h"
#include "registry.h"
#include "store/gpu_names.h"

#include <math.h>

void haul_init(Haul *haul, const char *path) {
    *haul = (Haul){path,          json_array(),
                   json_array(),  json_object(),
                   json_object(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void haul_clear(Haul *haul) {
    json_decref(haul->devices);
    json_decref(haul->figures);
    json_decref(haul->left_out);
    json_decref(haul->numbers);
    g_hash_table_unref(haul->repeats);
}

// `reported` stays when the user names it. Past the limit, haul_add() takes no more figures.
size_t haul_add_device(Haul *haul, const char *name, const char *host, const char *driver) {
    g_autoptr(json_t) shown = json_text(name[0] ? name : "unnamed device");
    if (json_array_size(haul->devices) <= MAX_IMPORTED_DEVICES)
        json_array_append_new(haul->devices,
                              json_pack("{sO sO so so}", "name", shown, "reported", shown, "host",
                                        json_text(host), "driver", json_known_text(driver)));
    return json_array_size(haul->devices) - 1;
}

size_t haul_find_device(Haul *haul, const char *name, const char *host) {
    g_autoptr(json_t) both = json_pack("[oo]", json_text(name), json_text(host));
    g_autofree char *key = json_to_line(both);
    if (!json_object_get(haul->numbers, key))
        put(haul->numbers, key, json_integer((json_int_t)haul_add_device(haul, name, host, "")));
    return (size_t)json_integer_value(json_object_get(haul->numbers, key));
}

void haul_leave_out(Haul *haul, const char *label, size_t count) {
    enum { MOST_LABELS = 1000 };
    g_autofree char *key =
        g_utf8_make_valid(json_object_size(haul->left_out) < MOST_LABELS ? label : "others", -1);
    if (count > 0)
        put(haul->left_out, key,
            json_integer(json_integer_value(json_object_get(haul->left_out, key)) +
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

static void put_case(json_t *row, const Figure *figure, const Benchmark *benchmark,
                     const Value *params) {
    Value conditions[CONDITION_COUNT];
    params_from_json(condition_params, NULL, conditions, NULL);
    conditions[CONDITION_CONCURRENCY].whole =
        figure->together > 1 ? CONCURRENCY_NODE : CONCURRENCY_ALONE;
    json_t *described = params_to_json(benchmark->params, params);
    if (json_object_get(described, "library"))
        put(described, "library", json_text(figure->library ? figure->library : "unknown"));
    g_autofree char *key = workload_key(benchmark, params);
    put(row, "benchmark", json_text(benchmark->name));
    put(row, "params", described);
    put(row, "key", json_text(key));
    put(row, "conditions", params_to_json(condition_params, conditions));
    put(row, "changed", conditions_changed(conditions));
    put(row, "backend", json_text(figure->backend ? figure->backend : "unknown"));
    put(row, "measure", json_object());
    g_autofree char *line = json_to_line(row);
    put(row, "case_digest", json_integer(text_digest(line)));
}

static void put_place(Haul *haul, json_t *row, const Figure *figure) {
    put(row, "device_number", json_integer((json_int_t)figure->device));
    put(row, "peer_number", figure->peer ? json_integer((json_int_t)*figure->peer) : json_null());
    put(row, "group_size", json_integer((json_int_t)MAX(figure->together, 1)));
    put(row, "party",
        json_integer(figure->peer ? 2 + (json_int_t)*figure->peer : figure->together > 1));
    char *piece = json_to_line(row);
    const guint repeat = GPOINTER_TO_UINT(g_hash_table_lookup(haul->repeats, piece)) + 1;
    g_hash_table_insert(haul->repeats, piece, GUINT_TO_POINTER(repeat));
    put(row, "repeat", json_integer(repeat));
}

static double put_speed(json_t *row, const Figure *figure, double amount) {
    const size_t count = figure->samples ? figure->samples->len : 0;
    const double *samples = count ? (const double *)(void *)figure->samples->data : NULL;
    const Median median = count ? median_of(samples, count) : (Median){figure->seconds};
    const double rate = figure->rate > 0 ? figure->rate : amount / median.value;
    json_t *timing = count ? json_array() : json_null();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(timing, json_real(samples[i]));
    put(row, "timing", timing);
    put(row, "samples", json_integer((json_int_t)count));
    put(row, "rate", json_real(rate));
    put(row, "seconds", json_real(figure->rate > 0 ? amount / rate : median.value));
    if (count >= FEWEST_SAMPLES) {
        put(row, "rate_low", json_real(amount / median.high));
        put(row, "rate_high", json_real(amount / median.low));
    }
    return rate;
}

bool haul_add(Haul *haul, Figure figure, GError **error) {
    g_autoptr(json_t) given = figure.params;
    const Benchmark *benchmark = benchmark_find(figure.benchmark, error);
    Value params[MAX_PARAMS];
    if (!benchmark || !read_params(benchmark, given, params, error))
        return false;
    if (json_array_size(haul->figures) == MAX_FIGURES ||
        json_array_size(haul->devices) > MAX_IMPORTED_DEVICES)
        return FAIL(error, ERROR_INPUT, "a file holds at most %d figures of %d devices",
                    MAX_FIGURES, MAX_IMPORTED_DEVICES);
    const Work work = benchmark->work(params, &nominal_device);
    g_autoptr(json_t) row = json_object();
    put_case(row, &figure, benchmark, params);
    put_place(haul, row, &figure);
    const double rate = put_speed(row, &figure, work.amount / benchmark->unit_size);
    if (!(rate > 1e-30 && rate < 1e30))
        return FAIL(error, ERROR_INPUT, "the figure comes to a rate of %g, which nothing has",
                    rate);
    put(row, "unit", json_text(work_unit(benchmark, &work)));
    put(row, "flops", json_known_number(work.flops));
    put(row, "bytes", json_known_number(work_bytes(&work)));
    put(row, "link_bytes", json_known_number(work.link_bytes));
    put(row, "statistic", json_text(figure.statistic));
    put(row, "flags", figure.size_is_assumed ? json_pack("[s]", "assumed_size") : json_array());
    put(row, "label", json_text(figure.label));
    put(row, "source", json_text(figure.source));
    return json_array_append(haul->figures, row) == 0;
}

// OpenCL lists those beside the GPUs.
static bool is_cpu(const char *name) {
    return g_regex_match_simple(
        "\\b(cpu|processor|xeon|epyc|ryzen|opteron|pthread|llvmpipe)\\b|core\\(tm\\)", name,
        G_REGEX_CASELESS, 0);
}

// The name in the file that --device stands for, or NULL.
static const char *kind_to_name(const Haul *haul, const json_t *cards) {
    g_autoptr(json_t) kinds = json_object();
    const char *gpu = NULL, *unknown = NULL;
    size_t gpus = 0, unknowns = 0;
    for (size_t i = 0; i < json_array_size(haul->devices) && unknowns < 2; i++) {
        const char *name = json_text_at(json_array_get(haul->devices, i), "reported");
        if (json_object_get(kinds, name) || !put(kinds, name, json_true()) || is_cpu(name))
            continue;
        gpu = name;
        gpus++;
        if (!card_find(cards, name, NULL)) {
            unknown = name;
            unknowns++;
        }
    }
    if (json_object_size(kinds) == 1)
        return json_text_at(json_array_get(haul->devices, 0), "reported");
    return gpus == 1 ? gpu : unknowns == 1 ? unknown : NULL;
}

bool haul_name_devices(Haul *haul, const json_t *cards, const char *name, GError **error) {
    const json_t *card = card_find(cards, name, NULL);
    const char *kind = kind_to_name(haul, cards);
    if (!kind)
        return FAIL(error, ERROR_INPUT,
                    "%s has several kinds of device, and --device could be meant for more than "
                    "one of them; leave it out",
                    haul->path);
    for (size_t i = 0; i < json_array_size(haul->devices); i++) {
        json_t *device = json_array_get(haul->devices, i);
        if (g_str_equal(json_text_at(device, "reported"), kind)) {
            put(device, "name", json_text(card ? json_text_at(card, "gpu") : name));
            put(device, "is_named_by_user", json_true());
        }
    }
    return true;
}
