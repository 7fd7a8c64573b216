// Shows a run's progress on standard error: a bar on a terminal, plain lines in a log.
#pragma once

#include "run/group.h"

typedef struct {
    uint64_t planned, done, failed;
    uint64_t done_before; // results stored before the run was resumed
    bool on_terminal, has_withheld;
    double started, shown_at;
} Progress;

void progress_start(Progress *progress, uint64_t planned, uint64_t done_before);
void progress_count(Progress *progress, const GroupMember *member, const ResultRecord *result);

// Erases the bar. Call this before writing other text.
void progress_clear(const Progress *progress);
