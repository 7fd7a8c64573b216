#include "run/turn.h"

#include "run/judge.h"

#include <math.h>
#include <string.h>

static guint slot_count(const Turn *turn) {
    return turn->piece.assignment->slots->len;
}

static int slot_rank(const Turn *turn, guint slot) {
    return member_at(turn->piece.assignment->slots, slot)->rank;
}

// Makes the case concrete for the device. Even if it cannot run, the task is fit to be recorded.
static bool prepare_task(Turn *turn, const Schedule *schedule, GError **error) {
    const Case *asked = job_case(schedule->job, turn->piece.case_number);
    const Survey *survey = cluster_survey(schedule->cluster, turn->piece.assignment->slots);
    Task *task = &turn->task;
    *task = (Task){.device = *node_device(turn->node, turn->piece.assignment->index),
                   .benchmark = asked->benchmark,
                   .measure = asked->measure,
                   .together = slot_count(turn) > 1};
    memcpy(task->params, asked->params, sizeof task->params);
    const bool has_backend =
        survey_choose_backend(survey, &task->device, asked->backend, &task->backend, error);
    const Target target = {&task->device, survey->backends[task->backend].fft_library,
                           (int)slot_count(turn)};
    if (task->benchmark->resolve)
        task->benchmark->resolve(task->params, &target);
    turn->work = task->benchmark->work(task->params, &task->device);
    return has_backend && judge_feasible(&turn->work, &target, turn->node->usable_memory, error);
}

bool turn_begin(Turn *turn, const Schedule *schedule) {
    if (!schedule_next(schedule, turn->node, &turn->cursor, &turn->piece))
        return false;
    turn->slots = g_new0(Slot, slot_count(turn));

    g_autoptr(GError) obstacle = NULL;
    const bool can_run = prepare_task(turn, schedule, &obstacle);
    for (guint slot = 0; slot < slot_count(turn); slot++) {
        turn->slots[slot].state = can_run ? SLOT_WORKING : SLOT_DONE;
        if (can_run)
            comm_send(schedule->comm, slot_rank(turn, slot), TO_AGENT,
                      task_to_message(&turn->task));
        else
            outcome_fail_with(&turn->slots[slot].outcome, obstacle);
    }
    return true;
}

void turn_hear(Turn *turn, const Schedule *schedule, int rank, const json_t *message) {
    bool any_working = false;
    for (guint i = 0; i < slot_count(turn); i++) {
        Slot *slot = &turn->slots[i];
        if (slot_rank(turn, i) == rank) {
            g_autoptr(GError) error = NULL;
            slot->state = message_is(message, "waiting") ? SLOT_WAITING : SLOT_DONE;
            if (slot->state == SLOT_DONE && !outcome_from_message(message, &slot->outcome, &error))
                outcome_fail_with(&slot->outcome, error);
        }
        any_working |= slot->state == SLOT_WORKING;
    }
    // A member that has failed counts as arrived, so that it holds up nobody.
    for (guint i = 0; !any_working && i < slot_count(turn); i++) {
        if (turn->slots[i].state != SLOT_WAITING)
            continue;
        turn->slots[i].state = SLOT_WORKING;
        comm_send(schedule->comm, slot_rank(turn, i), TO_AGENT, message_new("proceed"));
    }
}

bool turn_is_over(const Turn *turn) {
    for (guint slot = 0; slot < slot_count(turn); slot++)
        if (turn->slots[slot].state != SLOT_DONE)
            return false;
    return true;
}

// The share of one member's sampling during which all the others kept the device busy.
static double overlap_of(const Turn *turn, const Outcome *own) {
    double start = own->sampling_start, end = own->sampling_end;
    for (guint slot = 0; slot < slot_count(turn); slot++) {
        const Outcome *other = &turn->slots[slot].outcome;
        if (other == own)
            continue;
        if (other->status != STATUS_OK)
            return 0;
        start = fmax(start, other->load_start);
        end = fmin(end, other->load_end);
    }
    const double sampled = own->sampling_end - own->sampling_start;
    return sampled > 0 ? fmax(end - start, 0) / sampled : 1;
}

bool turn_record(Turn *turn, const Schedule *schedule, Ledger *ledger, Progress *progress,
                 GError **error) {
    const guint count = slot_count(turn);
    g_autofree char *group = g_uuid_string_random();
    const Case *asked = job_case(schedule->job, turn->piece.case_number);
    g_autoptr(json_t) conditions = params_to_json(condition_params, asked->conditions);
    g_autofree ResultRecord *results = g_new(ResultRecord, count);
    for (guint slot = 0; slot < count; slot++) {
        const Outcome *outcome = &turn->slots[slot].outcome;
        results[slot] = (ResultRecord){.device = turn->piece.assignment->row,
                                       .benchmark = turn->task.benchmark,
                                       .params = turn->task.params,
                                       .conditions = conditions,
                                       .measure = &turn->task.measure,
                                       .backend = backend_names[turn->task.backend],
                                       .group_uuid = group,
                                       .group_size = (int)count,
                                       .case_digest = case_digest(asked),
                                       .case_number = (int)turn->piece.case_number + 1,
                                       .repeat = turn->piece.repeat,
                                       .slot = (int)slot,
                                       .rank = slot_rank(turn, slot),
                                       .outcome = outcome,
                                       .overlap = overlap_of(turn, outcome),
                                       .flags = json_array()};
        if (outcome->status == STATUS_OK)
            judge_result(&turn->task, &turn->work, &results[slot]);
        if (turn->node->is_shared)
            json_array_append_new(results[slot].flags, json_string("shared_node"));
    }
    const bool stored = ledger_add_results(ledger, results, count, error);
    for (guint slot = 0; slot < count; slot++) {
        if (stored)
            progress_count(progress, turn->node, turn->piece.assignment->index, &results[slot]);
        json_decref(results[slot].flags);
    }
    g_clear_pointer(&turn->slots, g_free);
    return stored;
}
