// Decides when sampling begins and ends, for both kernels and programs.
#pragma once

#include "wire/channel.h"
#include "wire/messages.h"

typedef bool (*KeepBusy)(void *context, GError **error);

// A barrier: if task_waits(), waits until every member of the group has arrived. Meanwhile it calls
// `keep_busy` repeatedly, unless that is NULL.
bool await_group(const Task *task, Channel *channel, bool is_last, KeepBusy keep_busy,
                 void *context, GError **error);

// The `agree` function of a Lockstep, whose context is the channel to the rank.
bool agree_through_rank(void *channel, Agreement *agreement, GError **error);

// Returns whether the current sample should end. Samples are spread evenly over a long `duration`.
bool sample_is_due(const Outcome *outcome, const Task *task);

// Returns the reason to stop sampling, or NULL to continue. Never stops before `fewest` samples.
const char *reason_to_stop(const Outcome *outcome, const Task *task, size_t fewest);

void end_sampling(Outcome *outcome, const Task *task, const char *reason, const WorkModel *work);
