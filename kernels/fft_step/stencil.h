// Computes the reference answer for fft_step. A spectral step is a circular convolution, so with a
// three-point stencil the host can compute every element without a transform.
#pragma once

#include "api/backend.h"

// Fills `factors` with the stencil's transform divided by the number of points, which normalises
// the inverse transform.
void stencil_factors(const Shape *shape, Precision precision, void *factors);

// Checks that `output` is the convolution of `input`, within `tolerance`. If not, the error is
// ERROR_WRONG.
bool stencil_check(const Shape *shape, Precision precision, const void *input, const void *output,
                   double tolerance, GError **error);
