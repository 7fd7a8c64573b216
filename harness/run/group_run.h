// A node, or the whole cluster, works through its pieces a turn at a time.
#pragma once

#include "run/progress.h"
#include "run/run_record.h"
#include "run/task_plan.h"

typedef struct {
    enum { MEMBER_WORKING, MEMBER_WAITING, MEMBER_DONE } state;
    double
        clock_offset; // added to the worker's times, it gives the coordinator's, or a little later
    Outcome outcome;
} MemberState;

typedef struct {
    WorkIterator iterator;
    TaskPlan *plans; // these two for each seat of the party; NULL between turns
    MemberState *states;
    guint working, done; // slots
} GroupRun;

// Starts the next turn, or is false if none is left. A case that cannot run is over at once.
bool group_run_begin(GroupRun *group_run, const Schedule *schedule);

// Takes a `waiting` or an `outcome`.
void group_run_on_message(GroupRun *group_run, const Schedule *schedule, const json_t *message);

static inline guint group_run_size(const GroupRun *group_run) {
    return group_run->states && group_run->iterator.group ? group_run->iterator.group->members->len
                                                          : 0;
}

static inline bool group_run_is_over(const GroupRun *group_run) {
    return group_run->done == group_run_size(group_run);
}

// Commits the results of a turn that is over.
bool group_run_record(GroupRun *group_run, const Schedule *schedule, RunRecorder *recorder,
                      Progress *progress, GError **error);

// Forgets the turn, whether or not it is over.
void group_run_clear(GroupRun *group_run);
