// A spectral step is a circular convolution. With a stencil of three points, the host can work out
// every element of the answer without any transform.
#pragma once

#include "api/backend.h"

// The stencil's transform, over the number of points: that normalises the inverse transform.
void stencil_factors(const Shape *shape, Precision precision, void *factors);

// Is `output` the convolution of `input`, within `tolerance`? If not, the error is ERROR_WRONG.
bool stencil_check(const Shape *shape, Precision precision, const void *input, const void *output,
                   double tolerance, GError **error);
