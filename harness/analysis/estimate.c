#include "analysis/estimate.h"

#include "base/text.h"

#include <math.h>

// Bytes that a multiprocessor gets from the cache in a cycle.
static const double cache_bytes_a_cycle = 20;
// An FFT takes about 3.5 instructions for 5 of its nominal flops, and a peak counts two flops for
// each.
static const double flop_cost_in_passes = 3.5 / 5 * 2;
static const double distant_years = 6;

// Standard deviations of the logarithm of a time.
static const double spread_of_one_design = 0.04, spread_between_designs = 0.13,
                    spread_a_year = 0.01;
static const double spread_between_vendors = 0.2, spread_of_hosts = 0.3, spread_of_links = 0.15;
static const double deviations_in_80_percent = 1.2816;

const Param precision_choices = {"precision", PARAM_CHOICE,
                                 CHOICES("fp32", "fp64", "tf32", "bf16", "fp16")};

// The seconds that each resource would take if it were the only limit.
typedef struct {
    double arithmetic, memory, cache, link;
    double total;
} Limits;

// Factors by which the model's constants may be wrong, equally on both GPU models.
typedef struct {
    double arithmetic, cache_size, cache_speed;
} Uncertainty;

static const Uncertainty no_uncertainty = {1, 1, 1};

// Returns the cache hit rate: 1 for data of half the cache's size, falling to 0 at twice its size.
static double hit_share(double footprint, const GpuModel *model, Uncertainty uncertainty) {
    const double cache =
        fmax(fmax(model->l2_mib, model->l3_mib), 0) * 0x1p20 * uncertainty.cache_size;
    return footprint > 0 && cache > 0 ? CLAMP(0.5 - log2(footprint / cache) / 2, 0, 1) : 0;
}

static double time_for(double amount, double giga_rate) {
    return amount > 0 ? amount / giga_rate / 1e9 : 0;
}

// Streaming work waits for its slowest part. Work in passes overlaps its parts only in part.
static Limits limits_of(const WorkModel *work, const GpuModel *model, Uncertainty uncertainty) {
    const bool in_passes = work->pass_bytes > 0;
    const double bytes = in_passes ? work->pass_bytes : work->memory_bytes;
    const double hits = hit_share(work->footprint, model, uncertainty),
                 memory_rate = USUAL_MEMORY_SHARE * model->memory_gbs;
    const double cache_rate =
        fmax(model->multiprocessors * fmax(model->boost_mhz, model->base_mhz) / 1e3 *
                 cache_bytes_a_cycle,
             memory_rate);
    Limits limits = {
        time_for(work->flops * (in_passes ? flop_cost_in_passes : 1) * uncertainty.arithmetic,
                 gpu_model_arithmetic(model, work->precision, work->matrix_units)),
        time_for(bytes * (1 - hits), memory_rate),
        time_for(bytes * (in_passes ? 1 : hits), cache_rate * uncertainty.cache_speed),
        time_for(work->link_bytes, gpu_model_link(model))};
    limits.total = in_passes
                       ? limits.link + hypot(limits.arithmetic, hypot(limits.memory, limits.cache))
                       : fmax(limits.link, fmax(limits.arithmetic, limits.memory + limits.cache));
    if (!isfinite(limits.arithmetic + limits.memory + limits.cache + limits.link))
        limits.total = NAN;
    return limits;
}

double ideal_seconds(const WorkModel *work, const GpuModel *model) {
    return limits_of(work, model, no_uncertainty).total;
}

static const char *bottleneck(Limits limits, double host) {
    const double most =
        fmax(fmax(limits.arithmetic, limits.link), fmax(limits.memory, limits.cache));
    return host > limits.total         ? "host"
           : most == limits.link       ? "link"
           : most == limits.arithmetic ? "arithmetic"
           : most == limits.memory     ? "memory"
                                       : "cache";
}

static bool differ(const char *a, const char *b) {
    return a[0] && b[0] && g_ascii_strcasecmp(a, b) != 0;
}

unsigned estimate_flags_between(const GpuModel *source, const GpuModel *target) {
    return (fabs(target->year - source->year) >= distant_years ? ESTIMATE_DISTANT : 0U) |
           (differ(source->vendor, target->vendor) ? ESTIMATE_OTHER_LIBRARY : 0U);
}

json_t *estimate_flags_to_json(unsigned flags) {
    static const char *const names[] = {
        "distant_generation", "uncalibrated",    "does_not_fit", "other_library",
        "unknown_cache",      "doubtful_figure", "some_failed",  "unmeasured_contention"};
    json_t *array = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (flags & 1U << i)
            json_array_append_new(array, json_string(names[i]));
    return array;
}

static unsigned estimate_flags_for(const Observation *observed, const GpuModel *target) {
    static const char *const calibrated[] = {"Kepler", "Pascal", "Hopper", NULL};
    const bool lacks_cache =
        observed->work.footprint > 0 && isnan(target->l2_mib + observed->model->l2_mib);
    return (observed->is_doubtful ? ESTIMATE_DOUBTFUL : 0U) |
           estimate_flags_between(observed->model, target) |
           (name_index(calibrated, target->architecture) < 0 ? ESTIMATE_UNCALIBRATED : 0U) |
           (observed->work.device_space > target->memory_gib * 0x1p30 ? ESTIMATE_DOES_NOT_FIT
                                                                      : 0U) |
           (lacks_cache ? ESTIMATE_UNKNOWN_CACHE : 0U);
}

// Returns the real time divided by the ideal time. Where fixed costs dominate, the case's own time
// says little, so the ratio of larger workloads is used instead.
static double excess_of(const Observation *observed, double ideal) {
    const double expected = observed->usual_excess * ideal,
                 own = fmax(observed->seconds - observed->fixed_seconds, 0) / ideal;
    const double trust = pow(expected / hypot(expected, observed->fixed_seconds / 2), 2);
    return fmin(trust * own + (1 - trust) * observed->usual_excess, observed->seconds / ideal);
}

// Returns the spread that comes from the GPUs' different designs, and from the model's own
// constants where they matter.
static double device_spread(const Observation *observed, const GpuModel *target) {
    static const Uncertainty uncertainties[] = {{1.5, 1, 1}, {1, 1.5, 1}, {1, 1, 1.5}};
    const GpuModel *source = observed->model;
    const bool is_one_design =
        source->architecture[0] && g_str_equal(source->architecture, target->architecture);
    const double years =
        isnan(target->year - source->year) ? 2 * distant_years : fabs(target->year - source->year);
    double spread =
        is_one_design ? spread_of_one_design : spread_between_designs + spread_a_year * years;
    const double ratio =
        ideal_seconds(&observed->work, target) / ideal_seconds(&observed->work, source);
    for (size_t i = 0; i < G_N_ELEMENTS(uncertainties); i++)
        spread =
            hypot(spread, log(limits_of(&observed->work, target, uncertainties[i]).total /
                              limits_of(&observed->work, source, uncertainties[i]).total / ratio));
    const bool uses_library = observed->work.pass_bytes > 0 || observed->work.matrix_units;
    return hypot(spread, uses_library && differ(source->vendor, target->vendor)
                             ? spread_between_vendors
                             : 0);
}

static void estimate_kernels(const Observation *observed, const GpuModel *target,
                             Estimate *result) {
    const Limits on_source = limits_of(&observed->work, observed->model, no_uncertainty),
                 on_target = limits_of(&observed->work, target, no_uncertainty);
    if (isnan(on_source.total + on_target.total) ||
        (on_source.total == 0 && !observed->work.is_limited_by_host)) {
        result->skip_reason = on_source.total == 0 ? "it depends on the server, and not on the card"
                              : isinf(on_target.arithmetic) ? "the card has no such arithmetic"
                              : isnan(on_source.total) ? "a limit of the measured card is not known"
                                                       : "the catalogue lacks a limit of this card";
        return;
    }
    double host = observed->seconds, device = 0;
    if (observed->work.is_limited_by_host && on_source.total < 0.7 * observed->seconds) {
        device = fmax(on_target.total - host, 0);
    } else {
        const double excess = excess_of(observed, on_source.total);
        host -= excess * on_source.total;
        device = excess * on_target.total;
    }
    const double link = device > 0 ? device * on_target.link / on_target.total : 0;
    result->seconds = host + device;
    result->bound =
        bottleneck(on_target, device > 0 ? host * on_target.total / device : (double)INFINITY);
    const double spread =
        hypot(hypot(host * spread_of_hosts, link * spread_of_links),
              device > link ? (device - link) * device_spread(observed, target) : 0) /
        result->seconds;
    result->low = result->seconds * exp(-deviations_in_80_percent * spread);
    result->high = result->seconds * exp(deviations_in_80_percent * spread);
}

double arithmetic_ratio(const GpuModel *source, const GpuModel *target, const char *precision) {
    static const MatrixUnits units[] = {MATRIX_NONE, MATRIX_NONE, MATRIX_TF32, MATRIX_FP16,
                                        MATRIX_FP16};
    const int index = MAX(name_index(precision_choices.choices, precision), 0);
    const Precision stored = index == FP64 ? FP64 : FP32;
    return gpu_model_arithmetic(target, stored, units[index]) /
           gpu_model_arithmetic(source, stored, units[index]);
}

// Widens the range to cover a program's time if its GPU part is `speedup` times faster. The host's
// part, which a run with less CPU reveals, may add to the GPU's part or overlap with it.
static void widen(const Observation *observed, double speedup, Estimate *range) {
    if (!isnormal(speedup))
        return;
    const double time = observed->seconds, share = observed->host_share;
    const double on_top =
        share > 0 ? CLAMP((observed->slowed_seconds - time) / (1 / share - 1), 0, time) : 0;
    const double beside = share > 0 ? fmin(observed->slowed_seconds * share, time) : time;
    const double times[] = {on_top + (time - on_top) / speedup, fmax(beside, time / speedup)};
    range->low = fmin(range->low, fmin(times[0], times[1]));
    range->high = fmax(range->high, fmax(times[0], times[1]));
}

static void estimate_program(const Observation *observed, const GpuModel *target,
                             const char *precision, Estimate *range) {
    range->low = range->high = NAN;
    for (const char *const *each = precision_choices.choices; *each; each++)
        if (!precision || g_str_equal(*each, precision))
            widen(observed, arithmetic_ratio(observed->model, target, *each), range);
    widen(observed, target->memory_gbs / observed->model->memory_gbs, range);
    if (isnan(range->low))
        range->skip_reason = "the limits of one of the cards are not known";
    widen(observed, gpu_model_link(target) / gpu_model_link(observed->model), range);
    widen(observed, observed->host_share > 0 ? 0 : 1, range); // all of it may be the host's
    range->seconds = sqrt(range->low * range->high);
    range->bound = observed->slowed_seconds * observed->host_share > 0.75 * observed->seconds
                       ? "host"
                       : "unknown";
}

Estimate estimate(const Observation *observed, const GpuModel *target, const char *precision) {
    Estimate result = {.flags = estimate_flags_for(observed, target)};
    if (observed->is_program)
        estimate_program(observed, target, precision, &result);
    else
        estimate_kernels(observed, target, &result);
    return result;
}
