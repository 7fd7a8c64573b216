#include "analysis/work_fit.h"

#include <math.h>

// docs/predict-model.md says how these were chosen.
static const Scatter
    of_kernels = {.model = 0.075, .architecture = 0.075, .year = 0.05},
    of_products = {.model = 0.08, .architecture = 0.08, .year = 0.05, .library = 0.2},
    of_ffts = {.model = 0.08, .architecture = 0.08, .progress = 0.055, .library = 0.45},
    of_programs = {.model = 0.11, .architecture = 0.11, .year = 0.07, .vendor = 0.3};
// Programs and libraries reach this share of the speed that they would have on NVIDIA's equal card.
static const double speed_of_other_vendors = 0.75;

// A built-in benchmark has a hypothesis for each combination of these, on each of its LimitFactors.
static const double factors[] = {0.75, 1, 1 / 0.75};
enum { FACTORS = G_N_ELEMENTS(factors), KERNEL_HYPOTHESES = FACTORS * FACTORS * FACTORS };

static Scatter scatter_of(const Observation *observed) {
    return observed->is_program                 ? of_programs
           : observed->work.is_matrix_product   ? of_products
           : work_uses_library(&observed->work) ? of_ffts
                                                : of_kernels;
}

// Returns the logarithm of the time that a hypothesis gives, up to a factor.
static double hypothesis_time(const WorkFit *fit, size_t hypothesis, const WorkModel *work,
                              const GpuModel *model) {
    const bool is_other_vendor =
        model->vendor[0] && g_ascii_strcasecmp(model->vendor, "NVIDIA") != 0;
    const double slowdown = is_other_vendor ? 1 / speed_of_other_vendors : 1;
    if (fit->example->is_program) {
        const ProgramMix *mix = &fit->mixes[hypothesis];
        return log(work->amount * program_mix_time(mix, model, NULL) * slowdown);
    }
    const Limits limits = limits_of(work, model,
                                    (LimitFactors){factors[hypothesis % FACTORS],
                                                   factors[hypothesis / FACTORS % FACTORS],
                                                   factors[hypothesis / FACTORS / FACTORS]});
    return log(work_uses_library(work) ? limits.link + (limits.total - limits.link) * slowdown
                                       : limits.total);
}

// Returns the part of the time that a faster card would shorten. Where fixed costs dominate, the
// case's own time says little, so the inefficiency of larger workloads is used instead.
static double card_seconds(const Observation *observed) {
    if (observed->is_program)
        return observed->seconds;
    const double ideal = ideal_seconds(&observed->work, observed->model);
    const double expected = observed->usual_inefficiency * ideal,
                 own = fmax(observed->seconds - observed->fixed_seconds, 0);
    const double trust = pow(expected / hypot(expected, observed->fixed_seconds / 2), 2);
    return fmin(trust * own + (1 - trust) * expected, observed->seconds);
}

static bool has_limits(const Observation *example, const GpuModel *model) {
    return example->is_program ? model->memory_gbs > 0 && model->fp32_gflops > 0
                               : ideal_seconds(&example->work, model) > 0;
}

// A card would use the library of a known card of its vendor.
static Card card_of(const Observation *const *known, size_t count, const GpuModel *model) {
    for (size_t i = 0; i < count; i++)
        if (g_ascii_strcasecmp(known[i]->model->vendor, model->vendor) == 0)
            return (Card){model, known[i]->library};
    return (Card){model};
}

// A figure that is past its card's limit counts only if there is no other.
static size_t choose_nearest(WorkFit *fit, const Observation *const *known, size_t count,
                             Card target, bool takes_doubtful) {
    double distances[MOST_KNOWN];
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_limits(known[i], known[i]->model) || (known[i]->is_doubtful && !takes_doubtful))
            continue;
        const double distance = card_distance(&fit->regression.scatter,
                                              (Card){known[i]->model, known[i]->library}, target);
        if (chosen == MOST_KNOWN && distance >= distances[MOST_KNOWN - 1])
            continue;
        chosen = MIN(chosen + 1, MOST_KNOWN);
        size_t place = chosen - 1;
        for (; place > 0 && distance < distances[place - 1]; place--) {
            distances[place] = distances[place - 1];
            fit->known[place] = fit->known[place - 1];
        }
        distances[place] = distance;
        fit->known[place] = known[i];
    }
    return chosen;
}

static const char *obstacle_on_target(const Observation *example, const GpuModel *target,
                                      const char *precision) {
    const bool lacks_arithmetic =
        example->is_program ? precision && peak_at_precision(target, precision) == 0
                            : isinf(limits_of(&example->work, target, USUAL_LIMITS).arithmetic);
    return lacks_arithmetic               ? "the card has no such arithmetic"
           : !has_limits(example, target) ? "the catalogue lacks a limit of this card"
                                          : NULL;
}

static void set_errors(WorkFit *fit, const GpuModel *target) {
    Regression *regression = &fit->regression;
    for (size_t i = 0; i < regression->cards; i++) {
        const Observation *observed = fit->known[i];
        const double time = log(card_seconds(observed));
        regression->card[i] = (Card){observed->model, observed->library};
        for (size_t h = 0; h < regression->hypotheses; h++)
            regression->error[h][i] =
                time - hypothesis_time(fit, h, &observed->work, observed->model);
    }
    for (size_t h = 0; h < regression->hypotheses; h++)
        regression->prior[h] = !isfinite(hypothesis_time(fit, h, &fit->example->work, target))
                                   ? -HUGE_VAL
                               : fit->example->is_program ? fit->mixes[h].prior
                                                          : 0;
}

const char *work_fit(WorkFit *fit, const Observation *const *known, size_t count,
                     const GpuModel *target, const char *precision) {
    Regression *regression = &fit->regression;
    const Observation *example = fit->example = known[0];
    if (!example->is_program && ideal_seconds(&example->work, example->model) == 0)
        return "it depends on the server, and not on the card";
    regression->scatter = scatter_of(example);
    const Card card = card_of(known, count, target);
    if (!(regression->cards = choose_nearest(fit, known, count, card, false)) &&
        !(regression->cards = choose_nearest(fit, known, count, card, true)))
        return "a limit of the measured card is not known";
    const char *obstacle = obstacle_on_target(example, target, precision);
    if (obstacle)
        return obstacle;
    regression->hypotheses = example->is_program ? program_mixes(fit->known, regression->cards,
                                                                 target, precision, fit->mixes)
                                                 : KERNEL_HYPOTHESES;
    set_errors(fit, target);
    return regression_fit(regression) ? NULL : "a limit of the measured card is not known";
}

void work_fit_forecast(const WorkFit *fit, const GpuModel *model, Forecast *forecast) {
    forecast->card = card_of(fit->known, fit->regression.cards, model);
    for (size_t h = 0; h < fit->regression.hypotheses; h++)
        forecast->time[h] = hypothesis_time(fit, h, &fit->example->work, model);
    regression_forecast(&fit->regression, forecast);
}

// The launches take as long on any card. The rest of an FFT's fixed cost is its kernels' latency,
// which in part follows the clock, and in part shrinks on a larger card.
double work_fit_fixed_seconds(const WorkFit *fit, const GpuModel *model) {
    const Observation *nearest = fit->known[0];
    const double fixed = nearest->seconds - card_seconds(nearest);
    if (nearest->work.pass_bytes == 0)
        return fixed;
    const double launches = fmin(fixed, launch_seconds(&nearest->work));
    const double by_clock = gpu_model_mhz(nearest->model) / gpu_model_mhz(model);
    const double by_size = fmin(
        ideal_seconds(&nearest->work, model) / ideal_seconds(&nearest->work, nearest->model), 1);
    return launches + (fixed - launches) * sqrt((isnormal(by_clock) ? by_clock : 1) * by_size);
}
