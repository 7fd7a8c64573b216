#include "worker/measure.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "base/text.h"

#include <math.h>
#include <sched.h>

// Processes take turns on a GPU every few milliseconds; a sample must span many turns.
static const double shortest_shared_sample = 50e-3;
static const double longest_warm_up = 0.1;

enum { LARGEST_BATCH = 1 << 20 };

typedef struct {
    const Task *task;
    const Benchmark *benchmark;
    void *state;
    Bench *bench;
    Work work;
    int queues;
    uint64_t batch; // operations in a sample
} Loop;

// Seconds an operation.
typedef struct {
    double device, queue[MAX_QUEUES];
    double wall, cpu;
} Timing;

static bool reset(const Loop *loop, GError **error) {
    return loop->benchmark->reset(loop->state, loop->bench, error) &&
           bench_finish(loop->bench, error);
}

// Adds the time of `count` operations in a row, as a part of `of`.
static bool time_run(const Loop *loop, uint64_t count, uint64_t of, Timing *timing,
                     GError **error) {
    const Backend *backend = loop->bench->backend;
    const double cpu_start = clock_cpu(), wall_start = clock_now();
    double seconds[MAX_QUEUES] = {0};
    if (!backend->start_timer(loop->bench->session, loop->queues, error))
        return false;
    for (uint64_t i = 0; i < count; i++)
        if (!loop->benchmark->enqueue(loop->state, loop->bench, error))
            return false;
    if (!backend->stop_timer(loop->bench->session, loop->queues, seconds, error))
        return false;
    timing->wall += (clock_now() - wall_start) / (double)of;
    timing->cpu += (clock_cpu() - cpu_start) / (double)of;
    for (int queue = 0; queue < loop->queues; queue++) {
        timing->queue[queue] += seconds[queue] / (double)of;
        timing->device = fmax(timing->device, timing->queue[queue]);
    }
    return true;
}

static bool time_batch(const Loop *loop, Timing *timing, GError **error) {
    const uint64_t limit = loop->work.repeat_limit;
    const uint64_t runs = limit ? divide_up(loop->batch, limit) : 1;
    *timing = (Timing){0};
    for (uint64_t run = 0; run < runs; run++)
        if ((limit && !reset(loop, error)) ||
            !time_run(loop, (loop->batch + run) / runs, loop->batch, timing, error))
            return false;
    return true;
}

static bool run_once_and_verify(const Loop *loop, GError **error) {
    Timing timing = {0};
    return reset(loop, error) && time_run(loop, 1, 1, &timing, error) &&
           loop->benchmark->verify(loop->state, loop->bench, error);
}

// Lets the clocks rise, and meanwhile finds how many operations fill a sample.
static bool warm_up(Loop *loop, GError **error) {
    const double available = measure_sampling_time(&loop->task->measure);
    const double sample_time = fmax(measure_sample_time(&loop->task->measure),
                                    loop->task->together ? shortest_shared_sample : 0);
    const double end = clock_now() + fmin(available / 4, longest_warm_up);
    for (loop->batch = 1;;) {
        Timing timing;
        if (!time_batch(loop, &timing, error))
            return false;
        const double wanted = fmin(ceil(sample_time / timing.wall), LARGEST_BATCH);
        const bool settled = wanted <= 1.25 * (double)loop->batch;
        loop->batch = (uint64_t)fmin(wanted, 16 * (double)loop->batch);
        if (settled && clock_now() >= end)
            return true;
    }
}

// Keeps the device busy until the others have come as far.
static bool await_others(const Loop *loop, Channel *channel, GError **error) {
    if (!loop->task->together)
        return true;
    g_autoptr(json_t) waiting = message_new("waiting");
    g_autoptr(json_t) answer = NULL;
    if (!channel_send(channel, waiting, error))
        return false;
    Timing timing;
    while (channel_receive(channel, 0, &answer) == CHANNEL_QUIET)
        if (!time_batch(loop, &timing, error))
            return false;
    return message_is(answer, "proceed") || FAIL(error, ERROR_FAILED, "the rank has gone");
}

static const char *reason_to_stop(const Outcome *outcome, const Measure *measure) {
    const size_t count = outcome->sample_count;
    if (count < (size_t)MAX(measure->min_samples, FEWEST_SAMPLES))
        return NULL;
    if (median_uncertainty(median_of(outcome->samples, count)) <= measure->target_ci)
        return "converged";
    if (clock_now() - outcome->sampling_start >= measure_sampling_time(measure))
        return "max_time";
    return count == MAX_SAMPLES ? "max_samples" : NULL;
}

static bool take_samples(const Loop *loop, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    double wall[MAX_SAMPLES], cpu[MAX_SAMPLES], queues[MAX_QUEUES][MAX_SAMPLES];
    const char *stopped = NULL;
    outcome->sampling_start = clock_now();
    do {
        Timing timing;
        if (!time_batch(loop, &timing, error))
            return false;
        if (!(timing.device > 0))
            return FAIL(error, ERROR_FAILED, "the device's timer gave %g seconds", timing.device);
        const size_t sample = outcome->sample_count++;
        // The device's timer starts only once this process has its turn, and so misses the wait.
        outcome->samples[sample] = loop->task->together ? timing.wall : timing.device;
        wall[sample] = timing.wall;
        cpu[sample] = timing.cpu;
        for (int queue = 0; queue < loop->queues; queue++)
            queues[queue][sample] = timing.queue[queue];
    } while (!(stopped = reason_to_stop(outcome, &loop->task->measure)));
    outcome->sampling_end = clock_now();

    const size_t count = outcome->sample_count;
    SET_TEXT(outcome->stopped, stopped);
    outcome->wall_seconds = median_of(wall, count).value;
    outcome_add_metric(outcome, "wall_seconds", outcome->wall_seconds, "s");
    outcome_add_metric(outcome, "cpu_seconds", median_of(cpu, count).value, "s");
    outcome_add_metric(outcome, "operations_per_sample", (double)loop->batch, "count");
    for (int queue = 0; loop->queues > 1 && queue < loop->queues; queue++)
        outcome_add_metric(outcome, loop->work.queue_rates[queue],
                           loop->work.amount / loop->queues / 1e9 /
                               median_of(queues[queue], count).value,
                           loop->benchmark->unit);
    return true;
}

static bool measure(Loop *loop, Channel *channel, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    const double start = clock_now();
    if (!loop->benchmark->setup(loop->state, loop->bench, loop->task->params, error))
        return false;
    outcome_add_metric(outcome, "setup_seconds", clock_now() - start, "s");
    // Poisoning the outputs once more makes the last check one of the timed work.
    if (!run_once_and_verify(loop, error) || !reset(loop, error))
        return false;

    outcome->load_start = clock_now();
    const bool sampled = warm_up(loop, error) && await_others(loop, channel, error) &&
                         take_samples(loop, error) && await_others(loop, channel, error);
    outcome->load_end = clock_now();
    if (!sampled)
        return false;

    if (loop->work.repeat_limit ? run_once_and_verify(loop, error)
                                : loop->benchmark->verify(loop->state, loop->bench, error))
        return true;
    g_prefix_error(error, "after sampling, ");
    return false;
}

static int allowed_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

// NVIDIA's driver wipes freed memory in the background, with the engines that also copy. Until it
// is done, an upload runs at 40% of its speed. An H200 wipes 270 GB/s; this allows for slower
// cards.
static void release_and_settle(Bench *bench) {
    const double wiped_bytes_a_second = 100e9;
    const double freed = bench_device_bytes(bench);
    bench_release_all(bench);
    g_usleep((gulong)(freed / wiped_bytes_a_second * G_USEC_PER_SEC));
}

void measure_task(const Task *task, Bench *bench, Channel *channel) {
    const Benchmark *benchmark = task->benchmark;
    g_autofree void *state = g_malloc0(benchmark->state_size);
    Loop loop = {.task = task,
                 .benchmark = benchmark,
                 .state = state,
                 .bench = bench,
                 .work = benchmark->work(task->params, &task->device),
                 .queues = 1};
    while (loop.queues < MAX_QUEUES && loop.work.queue_rates[loop.queues])
        loop.queues++;

    g_autoptr(GError) error = NULL;
    bench->outcome->cores = allowed_cores();
    if (measure(&loop, channel, &error))
        outcome_add_metric(bench->outcome, "build_seconds", bench->build_seconds, "s");
    else
        outcome_fail_with(bench->outcome, error);

    // Work that an error left in a queue may still use the buffers.
    bench_finish(bench, NULL);
    if (benchmark->teardown)
        benchmark->teardown(state);
    release_and_settle(bench);
}
