// The one measurement loop. docs/method.md describes it.
#pragma once

#include "wire/channel.h"
#include "wire/messages.h"

// Fills the bench's outcome, whatever happens. `channel` leads to the rank, which tells a task
// that runs together with others when they are all ready, and when they are all done.
void measure_task(const Task *task, Bench *bench, Channel *channel);
