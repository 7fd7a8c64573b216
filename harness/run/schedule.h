// The pieces of work of a run, and their order. A piece is one case in one repeat, by one party.
#pragma once

#include "run/assign.h"
#include "run/comm.h"
#include "run/group.h"
#include "store/resume.h"

// A run goes through the phases one after the other.
typedef struct {
    bool is_busy; // there is traffic between the nodes
    bool is_wide; // parties reach over the cluster; otherwise each node goes at its own pace
} Phase;

// The cases that have the same parties. Each party does them all, so that workers seldom change.
typedef struct {
    Grouping grouping;
    Phase phase;
    GArray *cases; // their numbers
} CaseBucket;

typedef struct {
    const Job *job;
    const Cluster *cluster;
    Comm *comm;
    GArray *buckets;
    int64_t *digests;     // by case number
    GArray *stored_items; // the pieces of earlier sittings
    int last_repeat;      // among those
    bool retry_failed;
    bool uses_other_devices; // some worker will use a device that is not its own
    uint64_t planned, done;  // results; `done` are those of earlier sittings
} Schedule;

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

// A StoredItemFn, whose context is the schedule.
void schedule_add_stored_item(const StoredItem *item, void *context);

// Once all is remembered: sets `planned`, `done`, and each assignment's `missing`.
void schedule_count(Schedule *schedule);

bool schedule_has_phase(const Schedule *schedule, Phase phase);

// Goes through the pieces of a node in a phase; in a wide one, of the cluster.
typedef struct {
    Phase phase;
    const Node *node;
    int repeat; // from 1
    guint case_number;
    const Group *group;

    guint bucket;
    uint64_t next_item; // the next, among the lane's parties times its cases
    GPtrArray *groups;
} WorkIterator;

static inline WorkIterator work_iterator_new(Phase phase, const Node *node) {
    return (WorkIterator){phase, node, .repeat = 1};
}

// Moves to the next piece that is not done.
bool work_iterator_advance(WorkIterator *iterator, const Schedule *schedule);

// Must the seat's worker end after this piece, so that another finds its devices free? A card in
// exclusive mode takes only one context.
bool work_iterator_ends_worker(const WorkIterator *iterator, const Schedule *schedule,
                               const GroupMember *member);

void work_iterator_clear(WorkIterator *iterator);
