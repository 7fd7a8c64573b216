#include "run/group_outcome.h"

#include "base/statistics.h"
#include "base/text.h"

#include <string.h>

// An operation is over when its last member has finished.
static void share_samples(MemberState *states, guint count) {
    double slowest[MAX_SAMPLES] = {0};
    size_t samples = MAX_SAMPLES;
    for (guint i = 0; i < count; i++) {
        const Outcome *outcome = &states[i].outcome;
        samples = MIN(samples, outcome->sample_count);
        for (size_t sample = 0; sample < samples; sample++)
            slowest[sample] = MAX(slowest[sample], outcome->samples[sample]);
    }
    const double seconds = median_of(slowest, samples).value;
    for (guint i = 0; i < count; i++) {
        Outcome *outcome = &states[i].outcome;
        outcome_add_metric(outcome, "own_seconds",
                           median_of(outcome->samples, outcome->sample_count).value, "s");
        memcpy(outcome->samples, slowest, sizeof slowest);
        outcome->sample_count = samples;
        outcome->wall_seconds = seconds;
        outcome_add_flag(outcome, "group_rate");
    }
}

// All members time out when one hangs. That one has begun fewer operations than any other.
static MemberState *find_hung(MemberState *states, guint count) {
    MemberState *last = &states[0];
    guint as_far = 0;
    for (guint i = 0; i < count; i++)
        last = states[i].progress < last->progress ? &states[i] : last;
    for (guint i = 0; i < count; i++)
        as_far += states[i].progress == last->progress;
    return as_far == 1 && last->has_stalled && last->outcome.status == STATUS_TIMEOUT ? last : NULL;
}

// Where all members should get the same output, the only one with a wrong output is at fault.
static MemberState *find_odd_output(MemberState *states, guint count) {
    MemberState *odd = NULL;
    for (guint i = 0; i < count; i++) {
        if (status_is_failure(states[i].outcome.status) &&
            (odd || states[i].outcome.status != STATUS_WRONG))
            return NULL;
        odd = states[i].outcome.status == STATUS_WRONG ? &states[i] : odd;
    }
    return odd;
}

// The order in which outcomes explain the group's failure. A member that dies can make the others'
// library fail, and a member that is skipped makes the others time out.
typedef enum { NO_FAULT, SHARED_FAULT, OWN_SKIP, SETUP_FAULT, DEVICE_FAULT } Blame;

static Blame blame_of(const Outcome *outcome) {
    if (outcome->status == STATUS_OK)
        return NO_FAULT;
    if (outcome->status == STATUS_SKIPPED)
        return outcome->cause == CAUSE_GROUP ? NO_FAULT : OWN_SKIP;
    return outcome->cause == CAUSE_GROUP   ? SHARED_FAULT
           : outcome->cause == CAUSE_SETUP ? SETUP_FAULT
                                           : DEVICE_FAULT;
}

static guint most_to_blame(const MemberState *states, guint count) {
    guint worst = 0;
    for (guint i = 0; i < count; i++)
        worst = blame_of(&states[i].outcome) > blame_of(&states[worst].outcome) ? i : worst;
    return worst;
}

static void trace_shared_fault(GroupRun *group_run) {
    MemberState *states = group_run->states;
    const guint count = group_run_size(group_run);
    MemberState *at_fault = find_hung(states, count);
    if (at_fault)
        FORMAT_TEXT(
            at_fault->outcome.reason,
            "the worker hung or fell behind, so its group did not finish in %s (measure.timeout)",
            format_time(group_run->plans[0].task.measure.timeout).text);
    else if (group_run->plans[0].work.has_common_output)
        at_fault = find_odd_output(states, count);
    if (at_fault)
        at_fault->outcome.cause = CAUSE_DEVICE;
}

static void skip_the_others(GroupRun *group_run, guint worst) {
    const GroupMember *member = group_member_at(group_run->iterator.group, worst);
    const Outcome *cause = &group_run->states[worst].outcome;
    const bool is_skip = cause->status == STATUS_SKIPPED;
    g_autofree char *reason =
        g_strdup_printf("device %zu of %s, in its group, %s: %s", member->assignment->index,
                        member->node->host.name, is_skip ? "cannot run" : "failed", cause->reason);
    for (guint i = 0; i < group_run_size(group_run); i++) {
        Outcome *outcome = &group_run->states[i].outcome;
        if (blame_of(outcome) == blame_of(cause) || blame_of(outcome) == OWN_SKIP)
            continue;
        outcome_overrule(outcome, ERROR_GROUP_ENDED, reason);
        outcome->cause = is_skip ? cause->cause : CAUSE_GROUP;
    }
}

void settle_group_outcomes(GroupRun *group_run) {
    MemberState *states = group_run->states;
    const guint count = group_run_size(group_run);
    if (blame_of(&states[most_to_blame(states, count)].outcome) == SHARED_FAULT)
        trace_shared_fault(group_run);
    const guint worst = most_to_blame(states, count);
    if (blame_of(&states[worst].outcome) != NO_FAULT)
        skip_the_others(group_run, worst);
    else if (group_run->plans[0].work.has_group_rate)
        share_samples(states, count);
}
