// Finds the fastest of a library's algorithms for one product.
#pragma once

#include "api/context.h"

// Sets `*fastest` to a position among the plan's `count` algorithms. The first one, which the
// library itself prefers, stays unless another is shown to be faster.
bool gemm_find_fastest(BenchContext *bench, const GemmLibrary *library, GemmPlan *plan, int count,
                       int *fastest, GError **error);
