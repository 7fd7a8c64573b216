// Separates the fixed cost of a case, such as its kernel launches, from the time that grows with
// its size.
#pragma once

#include <glib.h>

// Sets `fixed_seconds` and `usual_inefficiency` in an array of Measurement, from the smallest and
// the largest workloads of each kind on each GPU model.
void find_fixed_costs(const GPtrArray *measurements);
