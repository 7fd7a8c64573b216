// Sees one device's worker through its tasks, and answers for it when it crashes or hangs.
#pragma once

#include "run/cpu_limit.h"
#include "run/relay_pump.h"
#include "run/worker_process.h"
#include "wire/messages.h"

typedef struct {
    Comm *comm;
    GHashTable *records; // the rank's, by device and back end: how their workers have fared
    WorkerProcess *worker;
    Task task; // the latest, which is also what the worker has open
    int seat;  // the coordinator's number for that task
    enum { TASK_IDLE, TASK_STARTING, TASK_MEASURING, TASK_WAITING, TASK_REPORTING } state;
    double deadline, waiting_since;
    bool is_final; // the worker ends with this task
    bool is_last_wait;
    Outcome *outcome; // held back until the courier is done

    Courier *courier;
    Route route;
    Throttle *throttle;
    double host_share;
    Relay *traffic; // of the node's busy network, whose swaps count its bytes
    double traffic_since, traffic_bytes, traffic_rate;
} Attendant;

// `records` is a table from strings to allocated memory, which starts empty.
Attendant *attendant_new(Comm *comm, GHashTable *records);

// Ends the worker: at once if it is busy.
void attendant_free(Attendant *attendant);

// Both take the coordinator's message.
void attendant_begin(Attendant *attendant, const json_t *message);
void attendant_proceed(Attendant *attendant, const json_t *message);

// Deals with one thing that has happened, or is false. It may have a `waiting` or an `outcome` to
// `report`.
bool attendant_step(Attendant *attendant, json_t **report);

// How long a worker may take to start, given a case's timeout.
double start_timeout(double case_timeout);
