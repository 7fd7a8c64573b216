// Computes the median of timing samples, and its confidence interval.
#pragma once

#include <stddef.h>

// With fewer samples than this, even their whole range is not a 95% interval for the median.
enum { FEWEST_SAMPLES = 6 };

typedef struct {
    double value;
    double low, high; // the 95% interval, from order statistics: it assumes no distribution
} Median;

// Needs at least one value, in any order.
Median median_of(const double *values, size_t count);

// How far the interval's farther end lies from the median, as a share of the median.
double median_uncertainty(Median median);
