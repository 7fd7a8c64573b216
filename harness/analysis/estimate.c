#include "analysis/estimate.h"

#include "analysis/work_fit.h"

#include <math.h>

static const double distant_years = 6;
// Standard deviations of the logarithm of a time: of the fixed cost and of the link's time on
// another host, and of a result that is measured again.
static const double spread_of_hosts = 0.3, spread_of_links = 0.15, spread_of_repeats = 0.01;
// A program's limit is named if it is this likely to take more of the time than any other.
static const double sure_of_limit = 0.7;

static bool differ(const char *a, const char *b) {
    return a[0] && b[0] && g_ascii_strcasecmp(a, b) != 0;
}

static unsigned flags_between(const GpuModel *source, const GpuModel *target) {
    return (fabs(target->year - source->year) >= distant_years ? ESTIMATE_DISTANT : 0U) |
           (differ(source->vendor, target->vendor) ? ESTIMATE_OTHER_LIBRARY : 0U) |
           (source->is_cpu && !target->is_cpu ? ESTIMATE_FROM_CPU : 0U);
}

json_t *estimate_flags_to_json(unsigned flags) {
    static const char *const names[] = {
        "distant_generation", "uncalibrated",       "does_not_fit", "other_library",
        "unknown_cache",      "doubtful_figure",    "some_failed",  "unmeasured_contention",
        "from_cpu",           "memory_not_checked", "power_limit",  "reference",
        "interpolated"};
    json_t *array = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (flags & 1U << i)
            json_array_append_new(array, json_string(names[i]));
    return array;
}

static bool is_on(const Observation *observed, const GpuModel *model) {
    return g_ascii_strcasecmp(observed->model->gpu, model->gpu) == 0;
}

static bool was_measured_on(const Observation *observed, const GpuModel *model) {
    return is_on(observed, model) && !observed->is_doubtful && observed->size_spread == 0;
}

static unsigned memory_flags(const Observation *nearest, const GpuModel *target,
                             ProgramNeeds needs) {
    if (!work_fits(&(WorkModel){.device_space = needs.memory_bytes}, target))
        return ESTIMATE_DOES_NOT_FIT;
    if (was_measured_on(nearest, target))
        return 0;
    if (isnan(target->memory_gib) || (nearest->is_program && needs.memory_bytes == 0))
        return ESTIMATE_MEMORY_NOT_CHECKED;
    return nearest->is_program || work_fits(&nearest->work, target) ? 0U : ESTIMATE_DOES_NOT_FIT;
}

static unsigned flags_for(const Observation *nearest, const GpuModel *target, ProgramNeeds needs) {
    const bool lacks_cache =
        nearest->work.footprint > 0 && isnan(target->l2_mib + nearest->model->l2_mib);
    const bool is_unscored =
        work_uses_library(&nearest->work) && !is_on(nearest, target) &&
        (differ(target->vendor, "NVIDIA") || differ(nearest->model->vendor, "NVIDIA"));
    return flags_between(nearest->model, target) | memory_flags(nearest, target, needs) |
           (nearest->is_doubtful ? ESTIMATE_DOUBTFUL : 0U) |
           (is_unscored ? ESTIMATE_UNCALIBRATED : 0U) |
           (lacks_cache ? ESTIMATE_UNKNOWN_CACHE : 0U) |
           (nearest->is_reference ? ESTIMATE_REFERENCE : 0U) |
           (nearest->size_spread > 0 ? ESTIMATE_INTERPOLATED : 0U);
}

static void name_kernel_limit(Limits limits, bool is_mostly_host, Estimate *result) {
    const double arithmetic = fmax(limits.arithmetic, limits.power),
                 data = limits.memory + limits.cache;
    result->bound = is_mostly_host                          ? "host"
                    : limits.link >= fmax(arithmetic, data) ? "link"
                    : arithmetic >= data                    ? "arithmetic"
                    : limits.memory >= limits.cache         ? "memory"
                                                            : "cache";
    if (!is_mostly_host && limits.power > fmax(limits.arithmetic, data))
        result->flags |= ESTIMATE_POWER_LIMIT;
}

static void name_program_limit(const WorkFit *fit, const GpuModel *target, Estimate *result) {
    double memory_leads = 0, arithmetic_leads = 0, host_leads = 0;
    for (size_t h = 0; h < fit->regression.hypotheses; h++) {
        const double weight = fit->regression.weight[h];
        if (weight == 0)
            continue;
        double terms[TERMS];
        const double total = program_mix_time(&fit->mixes[h], target, terms);
        const double memory = terms[TERM_MEMORY], arithmetic = terms[TERM_PEAK] + terms[TERM_ISSUE],
                     host = terms[TERM_CONSTANT];
        result->memory_share += weight * memory / total;
        result->arithmetic_share += weight * arithmetic / total;
        *(host > fmax(memory, arithmetic) ? &host_leads
          : memory > arithmetic           ? &memory_leads
                                          : &arithmetic_leads) += weight;
    }
    // One card's time says nothing of whether memory or arithmetic sets it.
    const bool can_tell = fit->regression.cards > 1;
    result->bound = host_leads >= sure_of_limit                     ? "host"
                    : can_tell && memory_leads >= sure_of_limit     ? "memory"
                    : can_tell && arithmetic_leads >= sure_of_limit ? "arithmetic"
                                                                    : "unknown";
}

// An estimate's parts, which err independently.
typedef struct {
    double host, link, card;
    double median; // the forecast's, which covers the link and the card
} TimeParts;

static TimeParts parts_of(const WorkFit *fit, const Forecast *forecast) {
    const double median = forecast_quantile(&fit->regression, forecast, 0.5), time = exp(median);
    const Limits limits = limits_of(&fit->example->work, forecast->card.model, USUAL_LIMITS);
    const double link = fit->example->is_program ? 0 : time * limits.link / limits.total;
    return (TimeParts){work_fit_fixed_seconds(fit, forecast->card.model), link, time - link,
                       median};
}

static double total_of(TimeParts parts) {
    return parts.host + parts.link + parts.card;
}

// Returns the logarithm of the factor between the estimate and one end of its interval.
static double margin_of(const WorkFit *fit, const Forecast *forecast, TimeParts parts,
                        double probability) {
    const Observation *nearest = fit->known[0];
    const double of_card =
        (forecast_quantile(&fit->regression, forecast, probability) - parts.median) * parts.card /
        total_of(parts);
    // The fixed cost differs between hosts, and between cards and libraries as the rest does.
    const double of_fixed = hypot(
        spread_of_hosts,
        sqrt(card_distance(&fit->regression.scatter, fit->regression.card[0], forecast->card)));
    const double of_host =
        is_on(nearest, forecast->card.model) && !nearest->is_reference
            ? 0
            : hypot(parts.host * of_fixed, parts.link * spread_of_links) / total_of(parts);
    return hypot(of_card, DEVIATIONS_IN_80_PERCENT *
                              hypot(of_host, hypot(nearest->size_spread, spread_of_repeats)));
}

void estimate_hold_to_peak(Estimate *result, double least, double least_with_boost) {
    if (result->seconds < least) {
        // The fast end moves with the estimate, and the slow end keeps at least half of its margin.
        result->high = fmax(result->high, least * sqrt(result->high / result->seconds));
        result->low *= least / result->seconds;
        result->seconds = least;
    }
    result->low = fmax(result->low, least_with_boost);
}

// Launches and pageable copies take as long with any card that can keep up.
static bool is_set_by_host(const Observation *observed) {
    return observed->work.is_limited_by_host &&
           ideal_seconds(&observed->work, observed->model) < 0.7 * observed->seconds;
}

static Estimate estimate_host_work(const Observation *const *known, size_t count,
                                   const GpuModel *target, ProgramNeeds needs) {
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++)
        nearest = is_on(known[i], target) ? i : nearest;
    const Limits limits = limits_of(&known[0]->work, target, USUAL_LIMITS);
    const double seconds = fmax(known[nearest]->seconds, limits.total);
    const double margin =
        exp(DEVIATIONS_IN_80_PERCENT * hypot(spread_of_hosts, known[nearest]->size_spread));
    Estimate result = {isnan(limits.total) ? "the catalogue lacks a limit of this card" : NULL,
                       seconds,
                       fmax(seconds / margin, limits.total),
                       seconds * margin,
                       .flags = flags_for(known[nearest], target, needs),
                       .nearest = nearest};
    name_kernel_limit(limits, known[nearest]->seconds > limits.total, &result);
    return result;
}

// Leaves the fit for `target` in `fit`, unless the host sets the time.
static Estimate fit_and_estimate(WorkFit *fit, const Observation *const *known, size_t count,
                                 const GpuModel *target, ProgramNeeds needs) {
    if (is_set_by_host(known[0]))
        return estimate_host_work(known, count, target, needs);
    Estimate result = {.obstacle = work_fit(fit, known, count, target, needs.precision)};
    while (!result.obstacle && known[result.nearest] != fit->known[0])
        result.nearest++;
    const Observation *nearest = known[result.nearest];
    result.flags = flags_for(nearest, target, needs);
    if (result.obstacle)
        return result;
    Forecast forecast;
    work_fit_forecast(fit, target, &forecast);
    const TimeParts parts = parts_of(fit, &forecast);
    result.seconds = total_of(parts);
    result.low = result.seconds / exp(margin_of(fit, &forecast, parts, 0.1));
    result.high = result.seconds * exp(margin_of(fit, &forecast, parts, 0.9));
    if (nearest->is_program) {
        name_program_limit(fit, target, &result);
        return result;
    }
    name_kernel_limit(limits_of(&known[0]->work, target, USUAL_LIMITS),
                      parts.host > parts.link + parts.card, &result);
    if (!was_measured_on(nearest, target))
        estimate_hold_to_peak(&result, least_seconds(&known[0]->work, target, 1),
                              least_seconds(&known[0]->work, target, gpu_model_boost(target)));
    return result;
}

Estimate estimate(const Observation *const *known, size_t count, const GpuModel *target,
                  ProgramNeeds needs) {
    g_autofree WorkFit *fit = g_new(WorkFit, 1);
    return fit_and_estimate(fit, known, count, target, needs);
}

// `fit` is the fit for `a`. `share_nearest` says that one known card counts most for both.
static double ratio_margin(const WorkFit *fit, const GpuModel *a, const GpuModel *b,
                           bool share_nearest) {
    Forecast of_a, of_b;
    work_fit_forecast(fit, a, &of_a);
    work_fit_forecast(fit, b, &of_b);
    const Regression *regression = &fit->regression;
    const TimeParts on_a = parts_of(fit, &of_a), on_b = parts_of(fit, &of_b);
    const double share_a = on_a.card / total_of(on_a), share_b = on_b.card / total_of(on_b);
    const double of_cards = share_a * share_a * forecast_covariance(regression, &of_a, &of_a) +
                            share_b * share_b * forecast_covariance(regression, &of_b, &of_b) -
                            2 * share_a * share_b * forecast_covariance(regression, &of_a, &of_b);
    // The host's error cancels only if both fixed costs come from one known card. What differs
    // between the two cards in that cost never does, and each has a link of its own.
    const double host_a = on_a.host / total_of(on_a), host_b = on_b.host / total_of(on_b);
    const double of_host =
        hypot(spread_of_hosts * (share_nearest ? host_a - host_b : hypot(host_a, host_b)),
              sqrt(host_a * host_b * card_distance(&regression->scatter, of_a.card, of_b.card)));
    const double of_links =
        spread_of_links * fmax(on_a.link / total_of(on_a), on_b.link / total_of(on_b));
    return exp(DEVIATIONS_IN_80_PERCENT *
               hypot(hypot(sqrt(fmax(of_cards, 0)), spread_of_repeats), hypot(of_host, of_links)));
}

EstimatePair estimate_pair(const Observation *const *known, size_t count, const GpuModel *a,
                           const GpuModel *b, ProgramNeeds needs) {
    g_autofree WorkFit *fit = g_new(WorkFit, 1);
    EstimatePair pair = {.ratio_margin = exp(DEVIATIONS_IN_80_PERCENT * spread_of_hosts)};
    // The estimate for `a` comes last, so that its fit remains.
    pair.b = fit_and_estimate(fit, known, count, b, needs);
    pair.a = fit_and_estimate(fit, known, count, a, needs);
    if (!is_set_by_host(known[0]) && !pair.a.obstacle && !pair.b.obstacle)
        pair.ratio_margin = ratio_margin(fit, a, b, pair.a.nearest == pair.b.nearest);
    return pair;
}
