#include "run/group_run.h"

#include "base/clock.h"
#include "run/evaluate.h"

#include <math.h>

static const Seat *seat_at(const Turn *turn, guint position) {
    return party_seat(turn->cursor.party, position);
}

bool turn_begin(Turn *turn, const Schedule *schedule) {
    if (!cursor_advance(&turn->cursor, schedule))
        return false;
    const Party *party = turn->cursor.party;
    const guint count = party->seats->len;
    turn->briefings = g_new0(Briefing, count);
    turn->slots = g_new0(Slot, count);
    const bool can_run =
        brief_party(schedule->cluster, party, job_case(schedule->job, turn->cursor.case_number),
                    turn->briefings);
    turn->working = can_run ? count : 0;
    turn->done = count - turn->working;
    for (guint i = 0; i < count; i++) {
        turn->slots[i].state = can_run ? SLOT_WORKING : SLOT_DONE;
        turn->slots[i].clock_offset = INFINITY;
        turn->briefings[i].task.telemetry = schedule->job->telemetry;
        if (!can_run) {
            outcome_fail_with(&turn->slots[i].outcome, turn->briefings[i].obstacle);
            continue;
        }
        json_t *message = briefing_message(party, i, &turn->briefings[i]);
        put(message, "is_final",
            json_boolean(cursor_frees_seat(&turn->cursor, schedule, seat_at(turn, i))));
        comm_send(schedule->comm, seat_rank(seat_at(turn, i)), TO_AGENT, message);
    }
    return true;
}

void turn_drop(Turn *turn) {
    for (guint i = 0; i < turn_size(turn); i++)
        g_clear_error(&turn->briefings[i].obstacle);
    g_clear_pointer(&turn->briefings, g_free);
    g_clear_pointer(&turn->slots, g_free);
    turn->done = 0;
}

void turn_hear(Turn *turn, const Schedule *schedule, const json_t *message) {
    Slot *slot = &turn->slots[json_integer_value(json_object_get(message, "seat"))];
    g_autoptr(GError) error = NULL;
    turn->working -= slot->state == SLOT_WORKING;
    if (message_is(message, "waiting")) {
        slot->state = SLOT_WAITING;
        slot->clock_offset = fmin(slot->clock_offset,
                                  clock_now() - json_number_value(json_object_get(message, "at")));
    } else {
        slot->state = SLOT_DONE;
        turn->done++;
        if (!outcome_from_message(message, &slot->outcome, &error))
            outcome_fail_with(&slot->outcome, error);
    }
    // A member that has failed counts as arrived, so that it holds up nobody.
    if (turn->working > 0)
        return;
    for (guint i = 0; i < turn_size(turn); i++) {
        if (turn->slots[i].state != SLOT_WAITING)
            continue;
        turn->slots[i].state = SLOT_WORKING;
        turn->working++;
        comm_send(schedule->comm, seat_rank(seat_at(turn, i)), TO_AGENT,
                  json_pack("{ss si}", "type", "proceed", "seat", (int)i));
    }
}

typedef struct {
    double start, end;
} Span;

// When, by the coordinator's clock, all members kept their devices busy.
static Span common_load(const Turn *turn) {
    Span span = {-INFINITY, INFINITY};
    for (const Slot *slot = turn->slots; slot < turn->slots + turn_size(turn); slot++) {
        if (slot->outcome.status != STATUS_OK || isinf(slot->clock_offset))
            return (Span){0};
        span.start = fmax(span.start, slot->outcome.load_start + slot->clock_offset);
        span.end = fmin(span.end, slot->outcome.load_end + slot->clock_offset);
    }
    return span;
}

// The share of a member's sampling that lay within that span.
static double overlap_of(const Slot *slot, Span load) {
    const Span own = {slot->outcome.sampling_start + slot->clock_offset,
                      slot->outcome.sampling_end + slot->clock_offset};
    const double shared = fmin(own.end, load.end) - fmax(own.start, load.start);
    return shared > 0 ? shared / (own.end - own.start) : 0;
}

static ResultRecord result_for(const Turn *turn, const Schedule *schedule, guint position,
                               const char *group, Span load) {
    const Seat *seat = seat_at(turn, position);
    const Briefing *briefing = &turn->briefings[position];
    const Slot *slot = &turn->slots[position];
    ResultRecord result = {.device = seat->assignment->row,
                           .peer_device = seat->peer ? seat->peer->row : 0,
                           .benchmark = briefing->task.benchmark,
                           .params = briefing->task.params,
                           .conditions = briefing->task.conditions,
                           .measure = &briefing->task.measure,
                           .unit = work_unit(briefing->task.benchmark, &briefing->work),
                           .backend = backend_names[briefing->task.backend],
                           .group_uuid = group,
                           .group_size = (int)turn_size(turn),
                           .party = turn->cursor.party->key,
                           .case_digest = schedule->digests[turn->cursor.case_number],
                           .case_number = (int)turn->cursor.case_number + 1,
                           .repeat = turn->cursor.repeat,
                           .slot = (int)seat->slot,
                           .rank = seat_rank(seat),
                           .outcome = &slot->outcome,
                           .overlap = turn_size(turn) > 1 ? overlap_of(slot, load) : 1,
                           .flags = json_array()};
    if (seat->team && slot->outcome.status == STATUS_OK)
        json_array_append_new(result.flags, json_string("whole_team"));
    const Company company = {seat->assignment->slots->len > 1, seat->node->is_shared};
    judge_result(&briefing->task, &briefing->work, company, &result);
    return result;
}

// What the allocation withheld leaves the run incomplete.
static bool remark_on_withheld(const Turn *turn, Ledger *ledger, GError **error) {
    for (guint i = 0; i < turn_size(turn); i++) {
        const GError *obstacle = turn->briefings[i].obstacle;
        if (!obstacle || error_kind(obstacle) != ERROR_WITHHELD)
            continue;
        g_autofree char *text = g_strconcat("cases were skipped: ", obstacle->message, NULL);
        const Remark remark = remark_on(seat_at(turn, i)->node, EXIT_INCOMPLETE, text);
        if (!ledger_add_problem(ledger, &remark, error))
            return false;
    }
    return true;
}

bool turn_record(Turn *turn, const Schedule *schedule, Ledger *ledger, Progress *progress,
                 GError **error) {
    const guint count = turn_size(turn);
    g_autofree char *group = g_uuid_string_random();
    g_autofree ResultRecord *results = g_new(ResultRecord, count);
    const Span load = common_load(turn);
    for (guint i = 0; i < count; i++)
        results[i] = result_for(turn, schedule, i, group, load);
    const bool stored = remark_on_withheld(turn, ledger, error) &&
                        ledger_add_results(ledger, results, count, error);
    for (guint i = 0; i < count; i++) {
        if (stored)
            progress_count(progress, seat_at(turn, i), &results[i]);
        json_decref(results[i].flags);
    }
    turn_drop(turn);
    return stored;
}
