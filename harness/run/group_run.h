// Runs the work items of a node, or of the whole cluster, one at a time: sends each member its
// task, releases the members' barriers, and records their results.
#pragma once

#include "run/progress.h"
#include "run/run_record.h"
#include "run/task_plan.h"

typedef struct {
    enum { MEMBER_WORKING, MEMBER_WAITING, MEMBER_LEAVING, MEMBER_DONE } state;
    double clock_offset; // added to a worker's time, gives the coordinator's time or slightly later
    Outcome outcome;
    json_t *port_counts; // of the member that watched its node's network ports; otherwise NULL
    char result_uuid[37];
    SensorLog sensors;
    bool has_unstored_sensors;
    uint64_t progress; // this and `has_stalled` are as the member reported them on leaving
    bool has_stalled;
} MemberState;

typedef struct {
    WorkIterator iterator;
    // `plans` and `states` have one entry for each member, and are NULL between work items.
    TaskPlan *plans;
    MemberState *states;
    guint working, done; // counts of members
    // The rest is for a group in lockstep; see lockstep_member.h.
    Agreement agreement; // of the members that are waiting
    guint leaving;
    uint64_t operations; // the most that a leaving member's pump has begun
    bool has_ended;
} GroupRun;

// Starts the next work item. Returns false if none is left. An item that cannot run is over at
// once.
bool group_run_begin(GroupRun *group_run, const Schedule *schedule);

// Handles a member's `sensors`, `waiting`, `leaving` or `outcome` message.
void group_run_on_message(GroupRun *group_run, const Schedule *schedule, const json_t *message);

static inline guint group_run_size(const GroupRun *group_run) {
    return group_run->states && group_run->iterator.group ? group_run->iterator.group->members->len
                                                          : 0;
}

static inline bool group_run_is_over(const GroupRun *group_run) {
    return group_run->done == group_run_size(group_run);
}

// Commits the results of a work item that is over.
bool group_run_record(GroupRun *group_run, const Schedule *schedule, RunRecorder *recorder,
                      Progress *progress, GError **error);

bool group_run_has_unstored_sensors(const GroupRun *group_run);

// Writes the sensor logs that have changed, within the caller's transaction.
bool group_run_store_sensors(GroupRun *group_run, Database *database, GError **error);

// Discards the current work item, whether or not it is over.
void group_run_clear(GroupRun *group_run);
