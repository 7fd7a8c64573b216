#include "analysis/ideal_time.h"

#include "api/peak_margins.h"

#include <math.h>

// Bytes that a multiprocessor gets from the cache in a cycle.
static const double cache_bytes_a_cycle = 20;
// An FFT takes about 3.5 instructions for 5 of its nominal flops, and a peak counts two flops for
// each.
static const double fft_flop_cost = 3.5 / 5 * 2;

// The picojoules that a flop of a large matrix product takes on an H100 at its power limit. FP32
// did not reach that limit, and is taken as half of FP64.
static const double picojoules[MATRIX_KINDS] = {
    [MATRIX_NONE] = 6.5, [MATRIX_FP64] = 13,  [MATRIX_TF32] = 2,
    [MATRIX_FP16] = 1,   [MATRIX_FP8] = 0.56, [MATRIX_INT8] = 0.52};
static const double year_of_picojoules = 2022, years_to_halve_energy = 4, idle_watts = 15;

bool work_uses_library(const WorkModel *work) {
    return work->pass_bytes > 0 || work->is_matrix_product;
}

static double cache_bytes(const GpuModel *model) {
    return fmax(fmax(model->l2_mib, model->l3_mib), 0) * 0x1p20;
}

// Returns the cache hit rate: 1 for data of half the cache's size, falling to 0 at twice its size.
static double hit_share(double footprint, double cache) {
    return footprint > 0 && cache > 0 ? CLAMP(0.5 - log2(footprint / cache) / 2, 0, 1) : 0;
}

static double time_for(double amount, double giga_rate) {
    return amount > 0 ? amount / giga_rate / 1e9 : 0;
}

static double arithmetic_seconds(const WorkModel *work, const GpuModel *model) {
    return time_for(work->flops, gpu_model_arithmetic(model, work->precision, work->matrix_units));
}

static double moved_bytes(const WorkModel *work) {
    return fmax(work->pass_bytes, work->memory_bytes);
}

// Returns the time in which the card's power limit supplies a matrix product's energy, or 0 if that
// is not known.
static double power_seconds(const WorkModel *work, const GpuModel *model) {
    const double year = isnan(model->design_year) ? model->year : model->design_year;
    const double joules = work->flops * picojoules[work->matrix_units] * 1e-12 *
                          exp2((year_of_picojoules - year) / years_to_halve_energy);
    const double seconds = joules / fmax(model->watts - idle_watts, model->watts / 2);
    return work->is_matrix_product && isnormal(seconds) ? seconds : 0;
}

Limits limits_of(const WorkModel *work, const GpuModel *model, LimitFactors factors) {
    const double bytes = moved_bytes(work), memory_rate = USUAL_MEMORY_SHARE * model->memory_gbs;
    const double hits = hit_share(work->footprint, cache_bytes(model) * factors.cache);
    const double cache_rate = fmax(model->multiprocessors * gpu_model_mhz(model) / 1e3 *
                                       cache_bytes_a_cycle * factors.cache,
                                   memory_rate);
    Limits limits = {.arithmetic = arithmetic_seconds(work, model) * factors.arithmetic,
                     .power = power_seconds(work, model) * factors.energy,
                     .memory = time_for(bytes * (1 - hits), memory_rate),
                     .cache = time_for(bytes * hits, cache_rate),
                     .link = time_for(work->link_bytes, gpu_model_link(model))};
    const double on_card =
        fmax(fmax(limits.arithmetic, limits.power), limits.memory + limits.cache);
    // An FFT step waits for its copies, while a pipeline overlaps them with its kernels.
    limits.total = work->pass_bytes > 0 ? limits.link + on_card : fmax(limits.link, on_card);
    if (!isfinite(limits.arithmetic + limits.memory + limits.cache + limits.link))
        limits.total = NAN;
    return limits;
}

double ideal_seconds(const WorkModel *work, const GpuModel *model) {
    return limits_of(work, model, USUAL_LIMITS).total;
}

double launch_seconds(const WorkModel *work) {
    return LAUNCH_SECONDS * (work->pass_bytes > 0 ? work->pass_bytes / work->memory_bytes : 1);
}

double least_seconds(const WorkModel *work, const GpuModel *model, double boost) {
    const double arithmetic =
        arithmetic_seconds(work, model) * (work->pass_bytes > 0 ? fft_flop_cost : 1);
    const bool is_cached =
        work->footprint > 0 && work->footprint < CACHE_REACH * cache_bytes(model);
    return fmax(
        fmax(arithmetic / boost, is_cached ? 0 : time_for(work->memory_bytes, model->memory_gbs)),
        time_for(work->link_bytes, gpu_model_link(model)));
}

double roofline_seconds(const WorkModel *work, const GpuModel *model) {
    return fmax(
        fmax(arithmetic_seconds(work, model), time_for(moved_bytes(work), model->memory_gbs)),
        time_for(work->link_bytes, gpu_model_link(model)));
}
