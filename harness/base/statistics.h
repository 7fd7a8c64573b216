#pragma once

#include <stddef.h>

// With fewer samples, not even their whole range holds the median 95% of the time.
enum { FEWEST_SAMPLES = 6 };

typedef struct {
    double value;
    double low, high; // the 95% interval, from order statistics: it assumes no distribution
} Median;

// Needs at least one value, in any order.
Median median_of(const double *values, size_t count);

// How far the interval's farther end lies from the median, as a share of the median.
double median_uncertainty(Median median);
