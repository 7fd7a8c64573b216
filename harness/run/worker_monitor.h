// Sees one device's worker through its tasks, and answers for it when it crashes or hangs.
#pragma once

#include "run/cpu_limit.h"
#include "run/relay_pump.h"
#include "run/worker_process.h"
#include "wire/messages.h"

typedef struct {
    Comm *comm;
    GHashTable *health_table; // the rank's, by device and back end: how their workers have fared
    WorkerProcess *worker;
    Task task;  // the latest, which is also what the worker has open
    int member; // the coordinator's number for that task
    enum { TASK_IDLE, TASK_STARTING, TASK_MEASURING, TASK_WAITING, TASK_REPORTING } state;
    double deadline, waiting_since;
    bool is_final; // the worker ends with this task
    bool is_last_wait;
    Outcome *outcome; // held back until the courier is done

    RelayPump *pump;
    Route route;
    CpuLimit *cpu_limit;
    double host_share;
    Relay *traffic; // of the node's busy network, whose swaps count its bytes
    double traffic_since, traffic_bytes, traffic_rate;
} WorkerMonitor;

// `records` is a table from strings to allocated memory, which starts empty.
WorkerMonitor *worker_monitor_new(Comm *comm, GHashTable *health_table);

// Ends the worker: at once if it is busy.
void worker_monitor_free(WorkerMonitor *monitor);

// Both take the coordinator's message.
void worker_monitor_begin(WorkerMonitor *monitor, const json_t *message);
void worker_monitor_proceed(WorkerMonitor *monitor, const json_t *message);

// Deals with one thing that has happened, or is false. It may have a `waiting` or an `outcome` to
// `report`.
bool worker_monitor_step(WorkerMonitor *monitor, json_t **report);

// How long a worker may take to start, given a case's timeout.
double start_timeout(double case_timeout);
