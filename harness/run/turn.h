// A node works through its pieces a turn at a time.
#pragma once

#include "run/ledger.h"
#include "run/progress.h"
#include "wire/messages.h"

typedef struct {
    enum { SLOT_WORKING, SLOT_WAITING, SLOT_DONE } state;
    Outcome outcome;
} Slot;

typedef struct {
    const Node *node;
    uint64_t cursor;
    Piece piece;
    Task task;
    Work work;
    Slot *slots; // NULL between turns
} Turn;

// Starts the node's next turn, or is false if none is left. A case that cannot run is over at once.
bool turn_begin(Turn *turn, const Schedule *schedule);

// Takes a `waiting` or an `outcome` from one of the node's ranks.
void turn_hear(Turn *turn, const Schedule *schedule, int rank, const json_t *message);

bool turn_is_over(const Turn *turn);

// Commits the results of a turn that is over.
bool turn_record(Turn *turn, const Schedule *schedule, Ledger *ledger, Progress *progress,
                 GError **error);
