// Lists a run's work items and puts them in order. A work item is one case on one group in one
// repeat.
#pragma once

#include "run/assign.h"
#include "run/comm.h"
#include "run/group.h"
#include "store/resume.h"

// A run goes through the phases one after the other.
typedef struct {
    bool is_busy; // there is traffic between the nodes
    bool is_wide; // groups span nodes; otherwise each node goes at its own pace
} Phase;

// The cases that have the same groups. Each group runs all of them in a row, so that workers are
// seldom restarted.
typedef struct {
    Grouping grouping;
    Phase phase;
    GArray *cases; // of guint: case numbers
} CaseBucket;

typedef struct {
    const Job *job;
    const Cluster *cluster;
    Comm *comm;
    GArray *buckets;
    int64_t *digests;     // by case number
    GArray *stored_items; // hashes of the items stored before the run was resumed
    int last_repeat;      // the highest repeat among the stored items
    bool retry_failed;
    bool uses_other_devices; // some worker will use a device that is not its own
    uint64_t planned, done;  // counts of results; `done` were stored before the resume
} Schedule;

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

// Notes a work item that is already stored. This is a StoredItemFn whose context is the schedule.
void schedule_add_stored_item(const StoredItem *item, void *context);

// Sets `planned`, `done` and each assignment's `missing`. Call this after adding all stored items.
void schedule_count(Schedule *schedule);

bool schedule_has_phase(const Schedule *schedule, Phase phase);

// Iterates over one node's work items in a phase, or over the cluster's in a wide phase.
typedef struct {
    Phase phase;
    const Node *node;
    int repeat; // from 1
    guint case_number;
    const Group *group;

    guint bucket;
    uint64_t next_item; // an index into the bucket's groups times its cases
    GPtrArray *groups;
} WorkIterator;

static inline WorkIterator work_iterator_new(Phase phase, const Node *node) {
    return (WorkIterator){phase, node, .repeat = 1};
}

// Moves to the next work item that is not done. Returns false if there is none.
bool work_iterator_advance(WorkIterator *iterator, const Schedule *schedule);

// Returns whether the member's worker must exit after this work item, to free its devices for
// another worker. A GPU in exclusive mode accepts only one context.
bool work_iterator_ends_worker(const WorkIterator *iterator, const Schedule *schedule,
                               const GroupMember *member);

void work_iterator_clear(WorkIterator *iterator);
