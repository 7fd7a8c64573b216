#include "base/statistics.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// The most samples that can be cut from each end while the rest hold the median 95% of the time.
// The number of samples below the true median is binomial with p = 1/2.
static size_t samples_to_trim(size_t count) {
    double log_chance = -(double)count * G_LN2, tail = exp(log_chance);
    size_t trim = 0;
    for (;; trim++) {
        log_chance += log((double)(count - trim) / (double)(trim + 1));
        tail += exp(log_chance);
        if (tail > 0.025)
            return trim;
    }
}

Median median_of(const double *values, size_t count) {
    g_autofree double *sorted = g_new(double, count);
    memcpy(sorted, values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    const size_t trim = samples_to_trim(count);
    return (Median){.value = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                    .low = sorted[trim],
                    .high = sorted[count - 1 - trim]};
}

double median_uncertainty(Median median) {
    return fmax(median.high - median.value, median.value - median.low) / median.value;
}
