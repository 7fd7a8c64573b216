// Supplies the reference results for work that the database lacks.
#pragma once

#include "analysis/reference_file.h"
#include "analysis/workload_filter.h"

// Returns the array of ReferenceResult, which the set owns. The file is read on the first call.
const GArray *reference_results(MeasurementSet *measurements, GError **error);

// Adds a measurement of the filter's work, with the origin "reference", for each GPU model of the
// reference results. What the filter does not name takes its default, and a size that was not
// measured is interpolated. Adds nothing if no reference result is of that kind of work. A
// measurement's row also has `host_seconds`, the CPU time that starts one operation.
bool reference_add_always(MeasurementSet *measurements, const WorkloadFilter *filter,
                          GError **error);

// The same, unless a plain measurement of the set matches the filter.
bool reference_add(MeasurementSet *measurements, const WorkloadFilter *filter, GError **error);

// Gives an observation the fixed cost and the usual inefficiency of the reference results.
void reference_assume_costs(Observation *observed);
