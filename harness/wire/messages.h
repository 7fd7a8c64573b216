// What a worker is asked, and what it answers.
//
//   discover ->          measure ->
//   <- inventory         <- started            the device is open: the case's timeout runs
//                        <- waiting            twice, if the task is `together`: before and
//                        proceed ->            after sampling, with the load kept on meanwhile
//                        <- outcome
#pragma once

#include "api/benchmark.h"

typedef struct {
    BackendId backend;
    DeviceInfo device;
    const Benchmark *benchmark;
    Value params[MAX_PARAMS];
    Measure measure;
    bool together; // others are measured at the same time
} Task;

json_t *message_new(const char *type);
bool message_is(const json_t *message, const char *type);

json_t *task_to_message(const Task *task);
bool task_from_message(const json_t *message, Task *task, GError **error);

json_t *outcome_to_message(const Outcome *outcome);
bool outcome_from_message(const json_t *message, Outcome *outcome, GError **error);

json_t *inventory_to_message(const Inventory *inventory);
bool inventory_from_message(const json_t *message, Inventory *inventory, GError **error);
