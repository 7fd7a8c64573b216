// Ranks a report's verdict sentences, so that a page can show the most varied ones when there are
// too many.
#pragma once

#include "base/error.h"

// Sentences that differ only in their numbers are of one kind. The first sentence of every kind
// ranks before the second of any kind, so the one node that is unlike the rest is not buried.
typedef struct {
    size_t *ranks;        // each sentence's rank, from 0; the caller frees the array
    size_t summary_count; // how many sentences fit in the summary that opens a page
} VerdictOrder;

VerdictOrder verdict_order(const GPtrArray *sentences);
