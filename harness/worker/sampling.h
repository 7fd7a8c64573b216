// When sampling begins and ends, for kernels and programs alike.
#pragma once

#include "wire/channel.h"
#include "wire/messages.h"

typedef bool (*KeepBusy)(void *context, GError **error);

// If the task waits: calls `keep_busy`, unless that is NULL, until the others have come as far.
bool await_group(const Task *task, Channel *channel, bool is_last, KeepBusy keep_busy,
                 void *context, GError **error);

// A long `duration` has its samples spread over it. Has the time come to end the next?
bool sample_is_due(const Outcome *outcome, const Task *task);

// Why to stop, once there are the `fewest` samples; or NULL.
const char *reason_to_stop(const Outcome *outcome, const Task *task, size_t fewest);

void end_sampling(Outcome *outcome, const Task *task, const char *reason, const WorkModel *work);
