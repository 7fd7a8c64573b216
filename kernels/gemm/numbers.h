// Draws the elements of gemm's matrices, and says how exact their product must be.
#pragma once

#include "api/gemm.h"
#include "base/random.h"

// Stores a random number with all the digits that the type has, and returns it. A floating-point
// number is from -1 to 1, and an integer takes the type's whole range.
double gemm_draw(Random *random, NumberType type, void *to);

// Returns the largest error of a right element, as a share of the product's largest element.
double gemm_tolerance(const Product *product);
