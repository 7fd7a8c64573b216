// Which sentences to show where there are too many.
#pragma once

#include "base/error.h"

// Sentences that differ only in their figures are of a kind, and the kinds take turns: so the one
// node that is unlike the rest comes before the second that is not.
typedef struct {
    size_t *ranks;        // for each sentence, from 0; the caller frees them
    size_t summary_count; // so many turns fit the front of a page
} VerdictOrder;

VerdictOrder verdict_order(const GPtrArray *sentences);
