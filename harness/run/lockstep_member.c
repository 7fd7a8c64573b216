#include "run/lockstep_member.h"

#include "base/clock.h"
#include "base/text.h"

bool lockstep_member_start(LockstepMember *member, Comm *comm, const json_t *message, Task *task,
                           GError **error) {
    const json_t *ranks = json_object_get(message, "ranks");
    const Collective collective = task_work(task).collective;
    const json_t *next = json_array_get(ranks, (size_t)((task->member + 1) % task->members));
    *member = (LockstepMember){
        .pump = collective_pump_start(comm, &collective, task->member, ranks, error),
        .is_local = json_is_true(json_object_get(message, "is_local")),
        .next_rank = (int)json_integer_value(next),
        .progress_at = clock_now()};
    if (member->pump)
        SET_TEXT(task->relay, collective_pump_relay(member->pump)->path);
    return member->pump != NULL;
}

void lockstep_member_free(LockstepMember *member) {
    g_clear_pointer(&member->pump, collective_pump_free);
    g_free(member);
}

void lockstep_member_step(LockstepMember *member) {
    if (!member->pump)
        return;
    const bool was_pumping = member->is_pumping;
    member->is_pumping = collective_pump_step(member->pump);
    const uint64_t progress = member->barriers + collective_pump_relay(member->pump)->state->asked;
    // A worker that waits for MPI is held up by other members, or by the network.
    if (progress != member->progress || was_pumping)
        member->progress_at = clock_now();
    member->progress = progress;
}

json_t *lockstep_member_leave(LockstepMember *member, const Task *task, const Outcome *outcome) {
    // If a case is merely too long for its timeout, every member has been advancing until now.
    const bool has_stalled = clock_now() - member->progress_at > task->measure.timeout / 4;
    const uint64_t operations = member->pump ? collective_pump_close(member->pump) : 0;
    member->state = LOCKSTEP_LEAVING;
    // After a wrong answer the others can finish their own checks, which show who is at fault.
    // A member that was told of the group's end need not pass that on, since all were told at once.
    const bool was_told = outcome->status == STATUS_SKIPPED && outcome->cause == CAUSE_GROUP;
    const bool ends_group =
        outcome->status != STATUS_OK && outcome->status != STATUS_WRONG && !was_told;
    return json_pack("{ss sI sI sb sb}", "type", "leaving", "operations", (json_int_t)operations,
                     "progress", (json_int_t)member->progress, "has_stalled", has_stalled,
                     "ends_group", ends_group);
}

void lockstep_member_release(LockstepMember *member, const json_t *message, double timeout) {
    member->state = LOCKSTEP_RELEASED;
    member->release_deadline = clock_now() + timeout;
    if (member->pump)
        collective_pump_catch_up(
            member->pump, (uint64_t)json_integer_value(json_object_get(message, "operations")));
}

bool lockstep_member_has_left(const LockstepMember *member) {
    return member->state == LOCKSTEP_RELEASED &&
           (!member->is_pumping || clock_now() > member->release_deadline);
}
