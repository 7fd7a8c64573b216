// Checks one discrete Fourier transform against its definition, by direct sums on the host.
#pragma once

#include "api/backend.h"

typedef struct {
    Shape shape;
    Precision precision;
    bool real_input;
    size_t input_row; // reals from one row of the input to the next
    double scale;     // the input is uniform between minus this and this
} Dft;

uint64_t dft_points(const Dft *dft);
uint64_t dft_rows(const Dft *dft);
size_t dft_output_row(const Dft *dft); // in reals

// Returns the largest error that rounding can cause in a transform, relative to a typical bin.
double dft_rounding(double points, Precision precision);

// Returns the largest error that rounding can cause in a bin.
double dft_tolerance(const Dft *dft);

// Recomputes a few bins from the input. That alone would miss a wrong bin elsewhere, so a few input
// points are also recomputed from the output, with sums that include every bin. Raises `worst` to
// the largest error found, as a share of its tolerance.
bool dft_check(const Dft *dft, const void *input, const void *output, double *worst,
               GError **error);
