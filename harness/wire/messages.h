// Defines the messages between a rank and its worker. Below, -> goes to the worker.
//
//   discover ->          measure ->
//   <- inventory         <- started            the device is open: the case's timeout runs
//                        <- waiting            if the task waits: before sampling, and a last time
//                        proceed ->            after it, with the load kept on meanwhile
//                        <- sensors            at any time, with new readings and errors
//                        <- outcome
#pragma once

#include "api/benchmark.h"
#include "api/conditions.h"
#include "api/sensor_log.h"
#include "topology/binding.h"

// Under `host_share`, a worker runs for that share of each such period.
#define CPU_LIMIT_PERIOD_SECONDS 2e-3

// How long a launcher is given to end its ranks on all nodes, before it is killed.
#define LAUNCHER_GRACE_SECONDS 3.0

typedef struct {
    BackendId backend;
    DeviceInfo device;
    DeviceInfo peer; // its id is empty if there is none
    const Benchmark *benchmark;
    Value params[MAX_PARAMS];
    Value conditions[CONDITION_COUNT];
    MeasureOptions measure;
    Placement placement;
    bool together;               // others are measured at the same time
    bool shares_device;          // with other members
    int member, members;         // the position in the group, and its size
    int sends_to, receives_from; // positions in the group, for an exchange
    bool telemetry;
    char devices[2048];   // a program's device ids, comma-separated
    char selectors[2048]; // their selectors, likewise; empty unless each has one
    const char *hosts;    // of a launch: comma-separated and interned; otherwise NULL
    char relay[sizeof((Relay){0}.path)]; // the relay's path, or empty
    // The id and the host of the device that this one copies or sends to; empty if there is none.
    char partner[sizeof((DeviceInfo){0}.id)], partner_host[256];
} Task;

static inline bool task_is_program(const Task *task) {
    return task->benchmark && task->benchmark->describe_program;
}

static inline bool task_is_launch(const Task *task) {
    return task->hosts != NULL;
}

// Fails if the work cannot be divided among the task's members.
bool task_divide_work(const Task *task, WorkModel *work, GError **error);

// Returns the work of a task that has been planned.
WorkModel task_work(const Task *task);

static inline bool task_has_cpu_limit(const Task *task) {
    return !condition_is_default(task->conditions, CONDITION_HOST_SHARE);
}

static inline double task_duration(const Task *task) {
    return task->conditions[CONDITION_DURATION].real;
}

static inline double task_pause(const Task *task) {
    return task->conditions[CONDITION_PAUSE].real;
}

static inline double task_time_limit(const Task *task) {
    return task->measure.timeout + conditions_added_seconds(task->conditions, &task->measure);
}

// Returns whether the worker must wait at barriers, so that the rank knows when its load begins and
// ends.
static inline bool task_waits(const Task *task) {
    return task->together || task_has_cpu_limit(task) ||
           task->conditions[CONDITION_NETWORK].whole == NETWORK_BUSY;
}

json_t *message_new(const char *type);
bool message_is(const json_t *message, const char *type);

// The message holds the time `at` which it was made, so that the coordinator can estimate the
// offset of the worker's clock.
json_t *waiting_message(bool is_last);

// A `waiting` message that also proposes something; `proceed` then has the group's `agreement`.
json_t *agreement_message(const Agreement *proposal);

// Takes what `news` holds, and leaves it empty.
json_t *sensors_message(SensorLog *news);

json_t *task_to_message(const Task *task);
bool task_from_message(const json_t *message, Task *task, GError **error);

json_t *outcome_to_message(const Outcome *outcome);
bool outcome_from_message(const json_t *message, Outcome *outcome, GError **error);

json_t *inventory_to_message(const Inventory *inventory);
bool inventory_from_message(const json_t *message, Inventory *inventory, GError **error);
