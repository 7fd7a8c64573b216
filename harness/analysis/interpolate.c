#include "analysis/interpolate.h"

#include "analysis/ideal_time.h"
#include "base/text.h"
#include "registry.h"

#include <math.h>

// Below the first time, work is all launches. Above the second, its efficiency no longer changes.
static const double smallest_ideal = 2e-6, largest_ideal = 100e-6;
// What two cases' differences add to their distance: a doubling of the ideal time or of an extent,
// a further dimension, and another value of a parameter that the ideal time allows for.
static const double of_size = 0.5, of_extent = 0.18, of_dimension = 0.25, of_parameter = 0.4;
static const double least_spread = 0.08, spread_of_distance = 0.08;

static const Value *value_named(const ReferenceResult *result, const char *name) {
    for (size_t i = 0; result->benchmark->params[i].name; i++)
        if (g_str_equal(result->benchmark->params[i].name, name))
            return &result->params[i];
    return NULL;
}

// A square matrix product's shape can be written with one extent or with three.
static bool are_same_cube(const Shape *a, const Shape *b) {
    for (uint32_t axis = 0; axis < MAX(a->dimensions, b->dimensions); axis++)
        if (a->extent[axis % a->dimensions] != b->extent[axis % b->dimensions])
            return false;
    return true;
}

static bool is_same_case(const ReferenceResult *a, const ReferenceResult *b) {
    const Param *params = a->benchmark->params;
    for (size_t i = 0; params[i].name; i++)
        if (!params[i].excluded_from_key && !value_equal(&a->params[i], &b->params[i]) &&
            !(params[i].type == PARAM_SHAPE && a->work.flops == b->work.flops &&
              are_same_cube(&a->params[i].shape, &b->params[i].shape)))
            return false;
    return true;
}

static uint32_t largest_prime_factor(uint32_t number) {
    uint32_t factor = 2;
    while (factor <= number / factor)
        if (number % factor == 0)
            number /= factor;
        else
            factor++;
    return number;
}

// cuFFT is fastest for powers of two, and fast for the factors 3, 5 and 7. Past 127, it turns to
// Bluestein's algorithm.
static double awkwardness(uint32_t extent) {
    const uint32_t prime = largest_prime_factor(extent);
    return prime <= 2     ? 0
           : prime <= 7   ? 0.5
           : prime <= 127 ? 1 + 2 * log(prime / 7.0) / log(127 / 7.0)
                          : 3;
}

enum { SIZE, SHORTEST, LONGEST, DIMENSIONS, AWKWARDNESS, FEATURES };

static void find_features(const ReferenceResult *result, const GpuModel *model, double *features) {
    const Value *value = value_named(result, "shape");
    const Shape shape = value ? value->shape : (Shape){1, {1}};
    const double ideal = ideal_seconds(&result->work, model);
    features[SIZE] = of_size * log2(CLAMP(ideal, smallest_ideal, largest_ideal));
    features[SHORTEST] = HUGE_VAL;
    features[LONGEST] = features[AWKWARDNESS] = 0;
    features[DIMENSIONS] = result->work.pass_bytes > 0 ? of_dimension * shape.dimensions : 0;
    for (uint32_t axis = 0; axis < shape.dimensions; axis++) {
        features[SHORTEST] = fmin(features[SHORTEST], of_extent * log2(shape.extent[axis]));
        features[LONGEST] = fmax(features[LONGEST], of_extent * log2(shape.extent[axis]));
        features[AWKWARDNESS] +=
            result->work.pass_bytes > 0 ? awkwardness(shape.extent[axis]) / shape.dimensions : 0;
    }
}

// Returns the square of the distance, which is infinite between different kinds of work.
static double squared_distance(const ReferenceResult *a, const ReferenceResult *b,
                               const GpuModel *model) {
    static const char *const sizes[] = {"shape",     "size",    "batch", "iterations",
                                        "intensity", "library", NULL};
    static const char *const variants[] = {"kernel", "placement", "transform", NULL};
    double of_a[FEATURES], of_b[FEATURES], sum = 0;
    for (size_t i = 0; a->benchmark->params[i].name; i++) {
        const char *name = a->benchmark->params[i].name;
        // Where data sets the time, another precision only changes the number of bytes.
        const bool is_variant = name_index(variants, name) >= 0 ||
                                (g_str_equal(name, "precision") && a->work.footprint > 0);
        if (name_index(sizes, name) < 0 && !value_equal(&a->params[i], &b->params[i]))
            sum += is_variant ? of_parameter * of_parameter : HUGE_VAL;
    }
    find_features(a, model, of_a);
    find_features(b, model, of_b);
    for (int i = 0; i < FEATURES; i++)
        sum += pow(of_a[i] - of_b[i], 2);
    return sum;
}

typedef Interpolated (*BaselineFn)(const GArray *results, const GpuModel *model,
                                   const ReferenceResult *wanted);

// Scales the wanted case's baseline as the nearest results scale theirs.
static Interpolated weigh_neighbours(const GArray *results, const GpuModel *model,
                                     const ReferenceResult *wanted, BaselineFn baseline) {
    double total = 0, sum = 0, squares = 0, host = 0, nearest = HUGE_VAL;
    for (guint i = 0; i < results->len; i++) {
        const ReferenceResult *other = &g_array_index(results, ReferenceResult, i);
        if (other->benchmark != wanted->benchmark || other->host_cores > 0 ||
            !g_str_equal(other->gpu, model->gpu))
            continue;
        if (is_same_case(wanted, other))
            return (Interpolated){other->seconds, other->host_seconds};
        const double distance = squared_distance(wanted, other, model),
                     weight = pow(distance + 0.02, -3);
        if (weight == 0)
            continue;
        const Interpolated expected = baseline(results, model, other);
        const double log_ratio = log(other->seconds / expected.seconds);
        total += weight;
        sum += weight * log_ratio;
        squares += weight * log_ratio * log_ratio;
        host += weight * log(other->host_seconds / expected.host_seconds);
        nearest = fmin(nearest, distance);
    }
    if (total == 0)
        return (Interpolated){0};
    const Interpolated own = baseline(results, model, wanted);
    const double mean = sum / total, variance = fmax(squares / total - mean * mean, 0);
    return (Interpolated){own.seconds * exp(mean), own.host_seconds * exp(host / total),
                          hypot(hypot(sqrt(variance), own.spread),
                                hypot(least_spread, spread_of_distance * sqrt(nearest)))};
}

static Interpolated ideal_baseline(const GArray *results G_GNUC_UNUSED, const GpuModel *model,
                                   const ReferenceResult *wanted) {
    const double launches = launch_seconds(&wanted->work),
                 seconds = hypot(launches, ideal_seconds(&wanted->work, model));
    return (Interpolated){seconds, wanted->work.is_limited_by_host ? seconds : launches};
}

// Far more transforms than steps were measured, so a step starts from its two transforms.
static Interpolated step_baseline(const GArray *results, const GpuModel *model,
                                  const ReferenceResult *step) {
    ReferenceResult fft = {.benchmark = benchmark_find("fft", NULL)};
    for (size_t i = 0; fft.benchmark->params[i].name; i++) {
        const Value *given = value_named(step, fft.benchmark->params[i].name);
        fft.params[i] = given ? *given : value_default(&fft.benchmark->params[i]);
    }
    fft.work = fft.benchmark->work(fft.params, &nominal_device);
    const Interpolated transform = weigh_neighbours(results, model, &fft, ideal_baseline);
    const WorkModel product = {.memory_bytes = step->work.memory_bytes - 2 * fft.work.memory_bytes,
                               .footprint = step->work.footprint};
    const double rest = hypot(LAUNCH_SECONDS, ideal_seconds(&product, model)) +
                        limits_of(&step->work, model, USUAL_LIMITS).link;
    const double seconds = 2 * transform.seconds + rest;
    return (Interpolated){seconds, 2 * transform.host_seconds + LAUNCH_SECONDS,
                          transform.spread * (seconds - rest) / seconds};
}

Interpolated interpolate(const GArray *results, const GpuModel *model,
                         const ReferenceResult *wanted) {
    return weigh_neighbours(results, model, wanted,
                            g_str_equal(wanted->benchmark->name, "fft_step") ? step_baseline
                                                                             : ideal_baseline);
}
