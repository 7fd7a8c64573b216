#include "worker/sampling.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "base/text.h"

enum { SAMPLES_IN_A_DURATION = 400 };

static bool may_proceed(const json_t *answer, GError **error) {
    if (!message_is(answer, "proceed"))
        return FAIL(error, ERROR_FAILED, "the rank has gone");
    return !json_is_true(json_object_get(answer, "has_ended")) ||
           FAIL(error, ERROR_GROUP_ENDED, "another member of the group has failed");
}

bool await_group(const Task *task, Channel *channel, bool is_last, KeepBusy keep_busy,
                 void *context, GError **error) {
    if (!task_waits(task))
        return true;
    g_autoptr(json_t) waiting = waiting_message(is_last);
    g_autoptr(json_t) answer = NULL;
    if (!channel_send(channel, waiting, error))
        return false;
    while (channel_receive(channel, keep_busy ? 0 : -1, &answer) == CHANNEL_QUIET)
        if (keep_busy && !keep_busy(context, error))
            return false;
    return may_proceed(answer, error);
}

bool agree_through_rank(void *channel, Agreement *agreement, GError **error) {
    g_autoptr(json_t) proposal = agreement_message(agreement);
    g_autoptr(json_t) answer = NULL;
    if (!channel_send(channel, proposal, error))
        return false;
    channel_receive(channel, -1, &answer);
    return may_proceed(answer, error) &&
           fields_from_json(agreement_fields, json_object_get(answer, "agreement"), agreement,
                            error);
}

bool sample_is_due(const Outcome *outcome, const Task *task) {
    const double spacing =
        task_duration(task) / (double)MAX(SAMPLES_IN_A_DURATION, task->measure.min_samples);
    const size_t count = outcome->sample_count;
    return clock_now() - outcome->sampling_start >=
           (count ? spacing * (double)(count + 1) : MIN(spacing, 1));
}

// A group's members all sample for the whole window, so that their rates are of the same time.
const char *reason_to_stop(const Outcome *outcome, const Task *task, size_t fewest) {
    const size_t count = outcome->sample_count;
    const double elapsed = clock_now() - outcome->sampling_start;
    if (count < MAX(fewest, 1))
        return NULL;
    if (task_duration(task) > 0)
        return elapsed >= task_duration(task) ? "duration" : NULL;
    if (!task->together && count >= FEWEST_SAMPLES &&
        median_uncertainty(median_of(outcome->samples, count)) <= task->measure.target_ci)
        return "converged";
    if (elapsed >= measure_sampling_time(&task->measure))
        return "max_time";
    return count == MAX_SAMPLES ? "max_samples" : NULL;
}

// A burst is the first twentieth of a duration, and at most about its first second.
void end_sampling(Outcome *outcome, const Task *task, const char *reason, const WorkModel *work) {
    outcome->sampling_end = clock_now();
    SET_TEXT(outcome->stopped, reason);
    const size_t count = outcome->sample_count, last = MAX(count / 4, 1);
    if (task_duration(task) == 0)
        return;
    const size_t first = MAX((size_t)((double)count / MAX(task_duration(task), 20)), 1);
    const char *unit = work_unit(task->benchmark, work);
    const double amount = work->amount / task->benchmark->unit_size;
    outcome_add_metric(outcome, "burst_rate", amount / median_of(outcome->samples, first).value,
                       unit);
    outcome_add_metric(outcome, "sustained_rate",
                       amount / median_of(outcome->samples + count - last, last).value, unit);
}
