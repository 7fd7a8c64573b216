// Puts a workload into words, such as "1024×1024 FP64 FFT, batch of 64". A workload is a JSON
// object with a "benchmark" and its "params". It may have "conditions" and a "backend", which are
// then named too.
#pragma once

#include "base/json.h"

bool is_workload(const json_t *value);

// Returns the message (see report/message.h) that says the workload in words.
json_t *workload_message(const json_t *workload);
