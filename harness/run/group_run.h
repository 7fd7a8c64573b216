// A node, or the whole cluster, works through its pieces a turn at a time.
#pragma once

#include "run/progress.h"
#include "run/run_record.h"
#include "run/task_plan.h"

typedef struct {
    enum { SLOT_WORKING, SLOT_WAITING, SLOT_DONE } state;
    double
        clock_offset; // added to the worker's times, it gives the coordinator's, or a little later
    Outcome outcome;
} Slot;

typedef struct {
    Cursor cursor;
    Briefing *briefings; // these two for each seat of the party; NULL between turns
    Slot *slots;
    guint working, done; // slots
} Turn;

// Starts the next turn, or is false if none is left. A case that cannot run is over at once.
bool turn_begin(Turn *turn, const Schedule *schedule);

// Takes a `waiting` or an `outcome`.
void turn_hear(Turn *turn, const Schedule *schedule, const json_t *message);

static inline guint turn_size(const Turn *turn) {
    return turn->slots && turn->cursor.party ? turn->cursor.party->seats->len : 0;
}

static inline bool turn_is_over(const Turn *turn) {
    return turn->done == turn_size(turn);
}

// Commits the results of a turn that is over.
bool turn_record(Turn *turn, const Schedule *schedule, Ledger *ledger, Progress *progress,
                 GError **error);

// Forgets the turn, whether or not it is over.
void turn_drop(Turn *turn);
