#include "run/group_run.h"

#include "base/clock.h"
#include "base/text.h"
#include "run/evaluate.h"
#include "run/group_outcome.h"

#include <math.h>
#include <string.h>

static const GroupMember *group_run_member(const GroupRun *group_run, guint position) {
    return group_member_at(group_run->iterator.group, position);
}

// A launch has one member, so only the ports of the launcher's own node are watched.
static bool spans_nodes(const Group *group, const Task *task) {
    if (task_is_launch(task))
        return strchr(task->hosts, ',') != NULL;
    for (guint i = 1; i < group->members->len; i++)
        if (group_member_at(group, i)->node != group_member_at(group, 0)->node)
            return true;
    return false;
}

bool group_run_begin(GroupRun *group_run, const Schedule *schedule) {
    if (!work_iterator_advance(&group_run->iterator, schedule))
        return false;
    const Group *group = group_run->iterator.group;
    const guint count = group->members->len;
    group_run->plans = g_new0(TaskPlan, count);
    group_run->states = g_new0(MemberState, count);
    const bool can_run = plan_group_tasks(schedule->cluster, group,
                                          job_case(schedule->job, group_run->iterator.case_number),
                                          group_run->plans);
    group_run->working = can_run ? count : 0;
    group_run->done = count - group_run->working;
    const bool is_across_nodes = can_run && spans_nodes(group, &group_run->plans[0].task);
    // A port's counters are those of the whole node, so only one member of each node reads them.
    g_autoptr(GHashTable) watched_nodes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        group_run->states[i].state = can_run ? MEMBER_WORKING : MEMBER_DONE;
        group_run->states[i].clock_offset = INFINITY;
        g_autofree char *uuid = g_uuid_string_random();
        SET_TEXT(group_run->states[i].result_uuid, uuid);
        group_run->plans[i].task.telemetry = schedule->job->telemetry;
        if (!can_run) {
            outcome_fail_with(&group_run->states[i].outcome, group_run->plans[i].skip_reason);
            continue;
        }
        json_t *message = task_plan_message(group, i, &group_run->plans[i]);
        const Node *node = group_run_member(group_run, i)->node;
        if ((is_across_nodes || node->traffic[0]) && g_hash_table_add(watched_nodes, (void *)node))
            json_put(message, "watches_ports", json_true());
        json_put(message, "is_final",
                 json_boolean(work_iterator_ends_worker(&group_run->iterator, schedule,
                                                        group_run_member(group_run, i))));
        comm_send(schedule->comm, member_rank(group_run_member(group_run, i)), TO_AGENT, message);
    }
    return true;
}

void group_run_clear(GroupRun *group_run) {
    for (guint i = 0; i < group_run_size(group_run); i++) {
        g_clear_error(&group_run->plans[i].skip_reason);
        json_decref(group_run->states[i].port_counts);
        sensor_log_clear(&group_run->states[i].sensors);
    }
    g_clear_pointer(&group_run->plans, g_free);
    g_clear_pointer(&group_run->states, g_free);
    *group_run = (GroupRun){.iterator = group_run->iterator};
}

// Takes ownership of `message`.
static void send_to_member(const GroupRun *group_run, const Schedule *schedule, guint position,
                           json_t *message) {
    json_put(message, "member", json_integer(position));
    comm_send(schedule->comm, member_rank(group_run_member(group_run, position)), TO_AGENT,
              message);
}

static void on_waiting(GroupRun *group_run, MemberState *state, const json_t *message) {
    state->state = MEMBER_WAITING;
    state->clock_offset = fmin(state->clock_offset, clock_now() - json_number_at(message, "at"));
    const json_t *proposal = json_object_get(message, "agreement");
    Agreement *agreement = &group_run->agreement;
    agreement->value = fmax(agreement->value, json_number_at(proposal, "value"));
    if (!agreement->text[0])
        SET_TEXT(agreement->text, json_text_at(proposal, "text"));
}

static void on_leaving(GroupRun *group_run, const Schedule *schedule, MemberState *state,
                       const json_t *message) {
    state->state = MEMBER_LEAVING;
    state->progress = (uint64_t)json_integer_value(json_object_get(message, "progress"));
    state->has_stalled = json_is_true(json_object_get(message, "has_stalled"));
    const uint64_t operations =
        (uint64_t)json_integer_value(json_object_get(message, "operations"));
    group_run->operations = MAX(group_run->operations, operations);
    const guint count = group_run_size(group_run);
    if (++group_run->leaving == count) {
        for (guint i = 0; i < count; i++)
            send_to_member(group_run, schedule, i,
                           json_pack("{ss sI}", "type", "leave", "operations",
                                     (json_int_t)group_run->operations));
    } else if (json_is_true(json_object_get(message, "ends_group")) && !group_run->has_ended) {
        group_run->has_ended = true;
        for (guint i = 0; i < count; i++)
            if (group_run->states[i].state == MEMBER_WORKING)
                send_to_member(group_run, schedule, i, message_new("end"));
    }
}

static void release_barrier(GroupRun *group_run, const Schedule *schedule) {
    for (guint i = 0; i < group_run_size(group_run); i++) {
        if (group_run->states[i].state != MEMBER_WAITING)
            continue;
        group_run->states[i].state = MEMBER_WORKING;
        group_run->working++;
        send_to_member(group_run, schedule, i,
                       json_pack("{ss so sb}", "type", "proceed", "agreement",
                                 fields_to_json(agreement_fields, &group_run->agreement),
                                 "has_ended", group_run->leaving > 0));
    }
    group_run->agreement = (Agreement){0};
}

void group_run_on_message(GroupRun *group_run, const Schedule *schedule, const json_t *message) {
    MemberState *state = &group_run->states[json_integer_value(json_object_get(message, "member"))];
    g_autoptr(GError) error = NULL;
    sensor_log_add_message(&state->sensors, message);
    if (message_is(message, "sensors")) {
        state->has_unstored_sensors = true;
        return;
    }
    group_run->working -= state->state == MEMBER_WORKING;
    if (message_is(message, "waiting")) {
        on_waiting(group_run, state, message);
    } else if (message_is(message, "leaving")) {
        on_leaving(group_run, schedule, state, message);
    } else {
        state->state = MEMBER_DONE;
        group_run->done++;
        state->port_counts = json_incref(json_object_get(message, "port_counts"));
        if (!outcome_from_message(message, &state->outcome, &error))
            outcome_fail_with(&state->outcome, error);
    }
    // A member that has failed counts as arrived, so that it holds up nobody.
    if (group_run->working == 0)
        release_barrier(group_run, schedule);
}

typedef struct {
    double start, end;
} Span;

// When, by the coordinator's clock, all members kept their devices busy.
static Span common_load(const GroupRun *group_run) {
    Span span = {-INFINITY, INFINITY};
    for (const MemberState *state = group_run->states;
         state < group_run->states + group_run_size(group_run); state++) {
        if (state->outcome.status != STATUS_OK && group_run->iterator.group->is_round)
            continue;
        if (state->outcome.status != STATUS_OK || isinf(state->clock_offset))
            return (Span){0};
        span.start = fmax(span.start, state->outcome.load_start + state->clock_offset);
        span.end = fmin(span.end, state->outcome.load_end + state->clock_offset);
    }
    return span;
}

// Returns the share of a member's sampling time that lay within `load`.
static double overlap_of(const MemberState *state, Span load) {
    const Span own = {state->outcome.sampling_start + state->clock_offset,
                      state->outcome.sampling_end + state->clock_offset};
    const double shared = fmin(own.end, load.end) - fmax(own.start, load.start);
    return shared > 0 ? shared / (own.end - own.start) : 0;
}

// Returns what is known of a member's result while its case is still running.
static ResultRecord pending_result(const GroupRun *group_run, guint position) {
    ResultRecord result =
        task_plan_result(&group_run->iterator, position, &group_run->plans[position]);
    result.uuid = group_run->states[position].result_uuid;
    result.sensors = &group_run->states[position].sensors;
    return result;
}

bool group_run_has_unstored_sensors(const GroupRun *group_run) {
    for (guint i = 0; i < group_run_size(group_run); i++)
        if (group_run->states[i].has_unstored_sensors)
            return true;
    return false;
}

bool group_run_store_sensors(GroupRun *group_run, Database *database, GError **error) {
    for (guint i = 0; i < group_run_size(group_run); i++) {
        const ResultRecord result = pending_result(group_run, i);
        if (group_run->states[i].has_unstored_sensors &&
            !record_sensors_so_far(database, &result, error))
            return false;
        group_run->states[i].has_unstored_sensors = false;
    }
    return true;
}

static ResultRecord result_for(const GroupRun *group_run, const Schedule *schedule, guint position,
                               const char *group_uuid, Span load) {
    const GroupMember *member = group_run_member(group_run, position);
    const TaskPlan *plan = &group_run->plans[position];
    const MemberState *state = &group_run->states[position];
    ResultRecord result = pending_result(group_run, position);
    result.group_uuid = group_uuid;
    result.case_digest = schedule->digests[group_run->iterator.case_number];
    result.outcome = &state->outcome;
    result.port_counts = state->port_counts;
    result.overlap = group_run_size(group_run) > 1 ? overlap_of(state, load) : 1;
    result.flags = json_array();
    if (member->device_set && state->outcome.status == STATUS_OK)
        json_array_append_new(result.flags, json_string("whole_team"));
    const Sharing sharing = {member->assignment->slots->len > 1, member->node->gpus.is_shared};
    evaluate_result(&plan->task, &plan->work, sharing, &result);
    return result;
}

// A case that was skipped because the allocation lacked devices or cores leaves the run incomplete.
static bool note_not_allocated(const GroupRun *group_run, RunRecorder *recorder, GError **error) {
    for (guint i = 0; i < group_run_size(group_run); i++) {
        const GError *skip_reason = group_run->plans[i].skip_reason;
        if (!skip_reason || error_kind(skip_reason) != ERROR_NOT_ALLOCATED)
            continue;
        g_autofree char *text = g_strconcat("cases were skipped: ", skip_reason->message, NULL);
        const Diagnostic diagnostic =
            diagnostic_new(group_run_member(group_run, i)->node, EXIT_INCOMPLETE, text);
        if (!run_add_problem(recorder, &diagnostic, error))
            return false;
    }
    return true;
}

bool group_run_record(GroupRun *group_run, const Schedule *schedule, RunRecorder *recorder,
                      Progress *progress, GError **error) {
    const guint count = group_run_size(group_run);
    g_autofree char *group_uuid = g_uuid_string_random();
    g_autofree ResultRecord *results = g_new(ResultRecord, count);
    if (group_run->leaving > 0)
        settle_group_outcomes(group_run);
    const Span load = common_load(group_run);
    for (guint i = 0; i < count; i++)
        results[i] = result_for(group_run, schedule, i, group_uuid, load);
    const bool stored = note_not_allocated(group_run, recorder, error) &&
                        run_add_results(recorder, results, count, error);
    for (guint i = 0; i < count; i++) {
        if (stored)
            progress_count(progress, group_run_member(group_run, i), &results[i]);
        json_decref(results[i].flags);
    }
    group_run_clear(group_run);
    return stored;
}
