// Progress on standard error: a bar on a terminal, plain lines in a log.
#pragma once

#include "run/cluster.h"

typedef struct {
    uint64_t planned, ok, skipped, failed;
    bool on_terminal;
    double started, shown_at;
} Progress;

void progress_start(Progress *progress, uint64_t planned);
void progress_count(Progress *progress, const Node *node, size_t device,
                    const ResultRecord *result);

// Takes the bar away, before other text is written.
void progress_clear(const Progress *progress);
