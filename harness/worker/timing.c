#include "worker/timing.h"

#include "base/clock.h"
#include "base/statistics.h"

#include <math.h>

enum { LARGEST_BATCH = 1 << 20 };

// Processes share a GPU in time slices of a few milliseconds, and a sample must span many slices.
static const double shortest_shared_sample = 50e-3;

bool loop_reset(const Loop *loop, GError **error) {
    return loop->benchmark->reset(loop->state, loop->bench, error) &&
           bench_finish(loop->bench, error);
}

// Beside an operation this long, the latency of a launch is under a thousandth.
static const double longest_lead_in = 20e-3;

// Adds the time of `count` operations in a row, as a part of `of`.
static bool time_run(const Loop *loop, uint64_t count, uint64_t of, Timing *timing,
                     GError **error) {
    const Backend *backend = loop->bench->backend;
    const int queues = MAX(loop->work.queues, 1);
    // In lockstep, the lead-in makes the members start together, and ends before the clocks start.
    const bool aligns = loop->leads_in && loop->bench->lockstep,
               leads_in = loop->leads_in && !aligns;
    if (aligns && !(loop->benchmark->enqueue(loop->state, loop->bench, error) &&
                    bench_wait(loop->bench, 0, error)))
        return false;
    const double cpu_start = clock_cpu(), wall_start = clock_now();
    const double host_weight = (double)count / (double)(count + leads_in) / (double)of;
    double seconds[MAX_QUEUES] = {0};
    if ((leads_in && !loop->benchmark->enqueue(loop->state, loop->bench, error)) ||
        !backend->start_timer(loop->bench->session, queues, error))
        return false;
    for (uint64_t i = 0; i < count; i++)
        if (!loop->benchmark->enqueue(loop->state, loop->bench, error))
            return false;
    if (!backend->stop_timer(loop->bench->session, queues, seconds, error))
        return false;
    timing->wall += (clock_now() - wall_start) * host_weight;
    timing->cpu += (clock_cpu() - cpu_start) * host_weight;
    for (int queue = 0; queue < queues; queue++) {
        timing->queue[queue] += seconds[queue] / (double)of;
        timing->device = fmax(timing->device, timing->queue[queue]);
    }
    return true;
}

// Where the device's timer counts, the operation is started while the sweep still runs, which hides
// the launch from it as in a warm sample. The host's clocks then say nothing.
static bool time_cold_batch(const Loop *loop, Timing *timing, GError **error) {
    const bool by_host = loop_is_timed_by_host(loop);
    for (uint64_t run = 0; run < loop->batch; run++)
        if ((loop->work.repeat_limit && !loop_reset(loop, error)) ||
            !bench_launch(loop->bench, &loop->sweep, error) ||
            (by_host && !bench_finish(loop->bench, error)) ||
            !time_run(loop, 1, loop->batch, timing, error))
            return false;
    if (!by_host) {
        timing->cpu *= timing->device / timing->wall;
        timing->wall = timing->device;
    }
    return true;
}

bool loop_time_batch(const Loop *loop, Timing *timing, GError **error) {
    const uint64_t limit = loop->work.repeat_limit;
    const uint64_t runs = limit ? divide_up(loop->batch, limit) : 1;
    *timing = (Timing){0};
    if (loop->sweep.kernel)
        return time_cold_batch(loop, timing, error);
    for (uint64_t run = 0; run < runs; run++)
        if ((limit && !loop_reset(loop, error)) ||
            !time_run(loop, (loop->batch + run) / runs, loop->batch, timing, error))
            return false;
    return true;
}

// A member with a wrong answer leaves its group. So none checks before all have finished the latest
// operation, and none begins the next before all have checked.
static bool verify(const Loop *loop, GError **error) {
    return await_members(loop->bench->lockstep, error) &&
           loop->benchmark->verify(loop->state, loop->bench, error) &&
           await_members(loop->bench->lockstep, error);
}

bool loop_verify(const Loop *loop, GError **error) {
    return loop->work.repeat_limit ? loop_run_once_and_verify(loop, error) : verify(loop, error);
}

bool loop_run_once_and_verify(const Loop *loop, GError **error) {
    Timing timing = {0};
    return loop_reset(loop, error) && time_run(loop, 1, 1, &timing, error) && verify(loop, error);
}

// Some work, and a CPU limit, ask for long samples. A job with little time halves them at most.
static double sample_time(const Loop *loop) {
    enum { CPU_LIMIT_PERIODS = 10 };
    const Task *task = loop->task;
    const double affordable = measure_sampling_time(&task->measure) / FEWEST_SAMPLES;
    const double asked =
        fmax(loop->work.shortest_sample,
             task_has_cpu_limit(task) ? CPU_LIMIT_PERIODS * CPU_LIMIT_PERIOD_SECONDS : 0);
    const double seconds =
        fmax(measure_sample_time(&task->measure), CLAMP(affordable, asked / 2, asked));
    if (task->shares_device)
        return fmax(seconds, shortest_shared_sample);
    // Long samples also even out a shared link, if the job has the time.
    return task->together ? fmax(seconds, fmin(shortest_shared_sample, affordable)) : seconds;
}

// Several queues would not start together, and a cold sample has its sweep.
static bool can_lead_in(const Loop *loop) {
    return !loop_is_timed_by_host(loop) && loop->work.queues <= 1 && !loop->work.repeat_limit &&
           !loop->sweep.kernel;
}

bool loop_adjust_batch(Loop *loop, bool *is_settled, GError **error) {
    Timing timing;
    const double start = clock_now();
    if (!loop_time_batch(loop, &timing, error))
        return false;
    double each = loop->sweep.kernel ? (clock_now() - start) / (double)loop->batch : timing.wall;
    if (!agree_on_largest(loop->bench->lockstep, &each, error))
        return false;
    const double wanted = fmin(ceil(sample_time(loop) / each), LARGEST_BATCH);
    // Alone, an eighth of a sample shows how long a whole one takes.
    *is_settled = wanted <= (loop->task->together ? 1.25 : 8) * (double)loop->batch;
    loop->seconds_each = each;
    loop->leads_in =
        loop->bench->lockstep ? !loop->sweep.kernel : can_lead_in(loop) && each < longest_lead_in;
    loop->batch = (uint64_t)fmin(wanted, 16 * (double)loop->batch);
    return true;
}
