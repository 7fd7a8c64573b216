#pragma once

#include <glib.h>

// Sets `fixed_seconds` and `usual_excess` in an array of Measurement, from the smallest and the
// largest work of each kind on each card.
void find_fixed_costs(GArray *measurements);
