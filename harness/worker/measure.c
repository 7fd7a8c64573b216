#include "worker/measure.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "base/text.h"
#include "worker/probes.h"
#include "worker/whereabouts.h"

#include <math.h>

static const double longest_warm_up = 0.1;

// Lets the clocks rise, and meanwhile finds how many operations fill a sample.
static bool warm_up(Loop *loop, GError **error) {
    const double available = measure_sampling_time(&loop->task->measure);
    const double end = clock_now() + fmin(available / 4, longest_warm_up);
    loop->batch = 1;
    for (bool is_settled = false; !is_settled || clock_now() < end;)
        if (!loop_adjust_batch(loop, &is_settled, error))
            return false;
    return true;
}

// Keeps the device busy until the others have come as far.
static bool await_others(Loop *loop, Channel *channel, bool is_last, GError **error) {
    if (!task_waits(loop->task))
        return true;
    g_autoptr(json_t) waiting = waiting_message(is_last);
    g_autoptr(json_t) answer = NULL;
    if (!channel_send(channel, waiting, error))
        return false;
    for (bool is_settled = false; channel_receive(channel, 0, &answer) == CHANNEL_QUIET;)
        if (!loop_adjust_batch(loop, &is_settled, error))
            return false;
    return message_is(answer, "proceed") || FAIL(error, ERROR_FAILED, "the rank has gone");
}

// A group's members all sample for the whole window, so that their rates are of the same time.
static const char *reason_to_stop(const Outcome *outcome, const Task *task) {
    const size_t count = outcome->sample_count;
    const Measure *measure = &task->measure;
    if (count < (size_t)MAX(measure->min_samples, FEWEST_SAMPLES))
        return NULL;
    if (!task->together &&
        median_uncertainty(median_of(outcome->samples, count)) <= measure->target_ci)
        return "converged";
    if (clock_now() - outcome->sampling_start >= measure_sampling_time(measure))
        return "max_time";
    return count == MAX_SAMPLES ? "max_samples" : NULL;
}

static double median_at(const Timing *timings, size_t count, size_t offset) {
    double values[MAX_SAMPLES];
    for (size_t i = 0; i < count; i++)
        values[i] = *(const double *)((const char *)&timings[i] + offset);
    return median_of(values, count).value;
}

static void add_timing_metrics(const Loop *loop, const Timing *timings, double host_work) {
    Outcome *outcome = loop->bench->outcome;
    const size_t count = outcome->sample_count;
    const double cpu = median_at(timings, count, offsetof(Timing, cpu));
    outcome->wall_seconds = median_at(timings, count, offsetof(Timing, wall));
    outcome_add_metric(outcome, "wall_seconds", outcome->wall_seconds, "s");
    outcome_add_metric(outcome, "cpu_seconds", cpu, "s");
    outcome_add_metric(outcome, "cpu_work_seconds", fmin(host_work, cpu), "s");
    outcome_add_metric(outcome, "operations_per_sample", (double)loop->batch, "count");
    for (size_t queue = 0; queue < MAX_QUEUES && loop->work.queue_rates[queue]; queue++)
        outcome_add_metric(
            outcome, loop->work.queue_rates[queue],
            loop->work.amount / loop->work.queues / loop->benchmark->unit_size /
                median_at(timings, count, offsetof(Timing, queue) + queue * sizeof(double)),
            loop->benchmark->unit);
}

static bool take_samples(const Loop *loop, double host_work, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    g_autofree Timing *timings = g_new(Timing, MAX_SAMPLES);
    // The device's timer starts only once this process has its turn, and so misses the wait.
    const bool by_host = loop->task->together || loop->work.is_timed_by_host;
    const char *stopped = NULL;
    outcome->sampling_start = clock_now();
    do {
        Timing *timing = &timings[outcome->sample_count];
        if (!loop_time_batch(loop, timing, error))
            return false;
        if (!by_host && !(timing->device > 0))
            return FAIL(error, ERROR_FAILED, "the device's timer gave %g seconds", timing->device);
        outcome->samples[outcome->sample_count++] = by_host ? timing->wall : timing->device;
    } while (!(stopped = reason_to_stop(outcome, loop->task)));
    outcome->sampling_end = clock_now();
    SET_TEXT(outcome->stopped, stopped);
    add_timing_metrics(loop, timings, host_work);
    return true;
}

// Stages are timed under the case's conditions, and so only once the others are running too.
static bool hold_load(Loop *loop, const Surroundings *surroundings, double host_work,
                      GError **error) {
    Channel *channel = surroundings->channel;
    if (!warm_up(loop, error) || !await_others(loop, channel, false, error))
        return false;
    if (loop->benchmark->stages && !(probe_stages(loop, error) && loop_reset(loop, error) &&
                                     await_others(loop, channel, false, error)))
        return false;
    return take_samples(loop, host_work, error) && await_others(loop, channel, true, error);
}

static bool measure(Loop *loop, const Surroundings *surroundings, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    const double start = clock_now();
    if (!loop->benchmark->setup(loop->state, loop->bench, loop->task->params, error))
        return false;
    outcome_add_metric(outcome, "setup_seconds", clock_now() - start, "s");
    // Poisoning the outputs once more makes the last check one of the timed work.
    double host_work = 0;
    if (!loop_run_once_and_verify(loop, error) || !probe_host_work(loop, &host_work, error) ||
        !loop_reset(loop, error))
        return false;

    outcome->load_start = clock_now();
    const bool sampled = hold_load(loop, surroundings, host_work, error);
    outcome->load_end = clock_now();
    if (!sampled)
        return false;
    note_link(surroundings->nvml, loop->bench); // before it has time to doze
    note_placement(surroundings->machine, &loop->task->placement, loop->bench);

    if (loop->work.repeat_limit ? loop_run_once_and_verify(loop, error)
                                : loop->benchmark->verify(loop->state, loop->bench, error))
        return true;
    g_prefix_error(error, "after sampling, ");
    return false;
}

// NVIDIA's driver wipes freed memory in the background, with the engines that also copy. Until it
// is done, an upload runs at 40% of its speed. An H200 wipes 270 GB/s; this allows for slower
// cards.
static void release_and_settle(Bench *bench) {
    const double wiped_bytes_a_second = 100e9;
    const double freed = bench_device_bytes(bench);
    if (bench->peer)
        bench_release_all(bench->peer);
    bench_release_all(bench);
    g_usleep((gulong)(freed / wiped_bytes_a_second * G_USEC_PER_SEC));
}

void measure_task(const Task *task, Bench *bench, const Surroundings *surroundings) {
    const Benchmark *benchmark = task->benchmark;
    g_autofree void *state = g_malloc0(benchmark->state_size);
    Loop loop = {task, benchmark, state, bench, benchmark->work(task->params, &task->device)};

    g_autoptr(GError) error = NULL;
    if (measure(&loop, surroundings, &error))
        outcome_add_metric(bench->outcome, "build_seconds", bench->build_seconds, "s");
    else
        outcome_fail_with(bench->outcome, error);

    // Work that an error left in a queue may still use the buffers.
    bench_finish(bench, NULL);
    if (bench->peer)
        bench_finish(bench->peer, NULL);
    if (benchmark->teardown)
        benchmark->teardown(state);
    release_and_settle(bench);
}
