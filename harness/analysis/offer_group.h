// Finds the time of work that spans several GPUs of an offer. Such a time depends on the links
// between them, which no data sheet gives, so it is never predicted from another GPU model.
#pragma once

#include "analysis/offer_estimate.h"

typedef struct {
    const Measurement *measurement; // of the largest group that the offer can form, or NULL
    double factor; // times the group's time, this gives the time of one unit of work on each GPU
    double
        spread; // how many times longer the offer may take, with more GPUs at once than the group
} GroupTime;

// Returns true for a collective or a distributed FFT.
bool workload_spans_gpus(const Measurement *example);

// `example` is a workload that spans GPUs, or an FFT, which is then looked up as a distributed one.
GroupTime offer_group_time(const OfferedGpu *offered, const Measurement *example,
                           const MeasurementSet *measurements);
