// The pieces of work of a run, and their order. A piece is one case in one repeat on one device, by
// all the ranks that share that device.
#pragma once

#include "run/comm.h"
#include "run/deal.h"

typedef struct {
    const Job *job;
    const Cluster *cluster;
    Comm *comm;
    GArray *order;          // of case numbers, back end by back end, so that workers seldom change
    GHashTable *case_of;    // from a case's digest to its number, plus one
    uint64_t planned, done; // results; `done` are those of earlier sittings
} Schedule;

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

// The results that the device has once it is done.
uint64_t schedule_size_of(const Schedule *schedule, const Assignment *assignment);

typedef struct {
    Schedule *schedule;
    Assignment *assignment;
    bool retry_failed;
} Striking;

// A PieceFound, whose context is a Striking: notes that the piece need not run again.
void schedule_strike(int64_t case_digest, int repeat, bool has_failed, void *context);

typedef struct {
    const Assignment *assignment;
    guint case_number;
    int repeat;
} Piece;

// The node's next piece that is not done. `cursor` starts at 0.
bool schedule_next(const Schedule *schedule, const Node *node, uint64_t *cursor, Piece *piece);
