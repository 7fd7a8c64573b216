// A node works through the job a turn at a time: one case on one device, by all the ranks that
// share that device.
#pragma once

#include "run/cluster.h"
#include "run/comm.h"
#include "run/progress.h"
#include "spec/job.h"
#include "wire/messages.h"

// What the turns of all nodes have in common.
typedef struct {
    const Job *job;
    const Cluster *cluster;
    Comm *comm;
    GArray *order; // of case numbers, back end by back end, so that workers seldom change
} Schedule;

typedef struct {
    enum { SLOT_WORKING, SLOT_WAITING, SLOT_DONE } state;
    Outcome outcome;
} Slot;

typedef struct {
    const Node *node;
    uint64_t begun; // turns so far, this one included
    const Assignment *assignment;
    guint case_number;
    int repeat;
    Task task;
    Work work;
    Slot *slots; // NULL between turns
} Turn;

GArray *schedule_order(const Job *job);

// The results that a complete run has.
uint64_t schedule_size(const Schedule *schedule);

// Starts the node's next turn, or is false if none is left. A case that cannot run is over at once.
bool turn_begin(Turn *turn, const Schedule *schedule);

// Takes a `waiting` or an `outcome` from one of the node's ranks.
void turn_hear(Turn *turn, const Schedule *schedule, int rank, const json_t *message);

bool turn_is_over(const Turn *turn);

// Commits the results of a turn that is over.
bool turn_record(Turn *turn, const Schedule *schedule, Database *database, Progress *progress,
                 GError **error);
