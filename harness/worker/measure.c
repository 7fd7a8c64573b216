#include "worker/measure.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "base/text.h"
#include "pattern/pattern.h"
#include "worker/host_probes.h"
#include "worker/observed_placement.h"
#include "worker/sampling.h"

#include <math.h>

static const double longest_warm_up = 0.1;

// Lets the clocks rise until `end`, and meanwhile finds how many operations fill a sample.
static bool warm_up(Loop *loop, double end, GError **error) {
    loop->batch = 1;
    for (bool goes_on = true; goes_on;) {
        bool is_settled = false;
        if (!loop_adjust_batch(loop, &is_settled, error))
            return false;
        goes_on = !is_settled || clock_now() + (double)loop->batch * loop->seconds_each / 2 < end;
        if (!agree_on_any(loop->bench->lockstep, &goes_on, error))
            return false;
    }
    return true;
}

static bool keep_busy(void *loop, GError **error) {
    bool is_settled = false;
    return loop_adjust_batch(loop, &is_settled, error);
}

// Adjusts the batch once more, after a run that is short even under the CPU limit.
static bool readjust_batch(Loop *loop, GError **error) {
    const double share = loop->task->conditions[CONDITION_HOST_SHARE].real;
    loop->batch = (uint64_t)ceil((double)loop->batch * fmax(share / 2, 1.0 / 8));
    return keep_busy(loop, error);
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
    const double operations = loop->bench->operations_per_enqueue;
    const double cpu = median_at(timings, count, offsetof(Timing, cpu));
    outcome->wall_seconds = median_at(timings, count, offsetof(Timing, wall));
    outcome_add_metric(outcome, "wall_seconds", outcome->wall_seconds, "s");
    outcome_add_metric(outcome, "cpu_seconds", cpu, "s");
    outcome_add_metric(outcome, "cpu_work_seconds", fmin(host_work / operations, cpu), "s");
    outcome_add_metric(outcome, "operations_per_sample", (double)loop->batch * operations, "count");
    for (size_t queue = 0; queue < MAX_QUEUES && loop->work.queue_rates[queue]; queue++)
        outcome_add_metric(
            outcome, loop->work.queue_rates[queue],
            loop->work.amount / loop->work.queues / loop->benchmark->unit_size /
                median_at(timings, count, offsetof(Timing, queue) + queue * sizeof(double)),
            loop->benchmark->unit);
}

typedef struct {
    double due;
    int count;
} Checks;

// During a `duration`, verifies the output as often as fits in a twentieth of the time.
static bool check_if_due(const Loop *loop, Checks *checks, GError **error) {
    const double start = clock_now();
    if (task_duration(loop->task) == 0)
        return true;
    bool is_due = start >= checks->due;
    if (!agree_on_any(loop->bench->lockstep, &is_due, error))
        return false;
    if (!is_due)
        return true;
    if (!loop_verify(loop, error) || !loop_reset(loop, error)) {
        g_prefix_error(error, "after %s, ",
                       format_time(start - loop->bench->outcome->sampling_start).text);
        return false;
    }
    checks->due = start + 20 * (clock_now() - start);
    outcome_add_metric(loop->bench->outcome, "checks", ++checks->count, "count");
    return true;
}

// One batch; or under a long `duration`, the mean of those until the next sample is due.
static bool take_sample(const Loop *loop, Checks *checks, Timing *sample, GError **error) {
    const double share = 1 / loop->bench->operations_per_enqueue;
    *sample = (Timing){0};
    int batches = 0;
    for (bool is_due = false; !is_due;) {
        Timing timing;
        g_usleep((gulong)(task_pause(loop->task) * G_USEC_PER_SEC));
        if (!check_if_due(loop, checks, error) || !loop_time_batch(loop, &timing, error))
            return false;
        const double weight = 1.0 / ++batches;
        sample->device += (timing.device * share - sample->device) * weight;
        sample->wall += (timing.wall * share - sample->wall) * weight;
        sample->cpu += (timing.cpu * share - sample->cpu) * weight;
        for (int queue = 0; queue < MAX_QUEUES; queue++)
            sample->queue[queue] += (timing.queue[queue] * share - sample->queue[queue]) * weight;
        is_due = sample_is_due(loop->bench->outcome, loop->task);
        if (task_duration(loop->task) > 0 && !agree_on_any(loop->bench->lockstep, &is_due, error))
            return false;
    }
    return true;
}

// Leaves the reason to stop sampling in `stop->text`, which is empty if sampling goes on.
static bool decide_to_stop(const Loop *loop, Agreement *stop, GError **error) {
    const size_t fewest = (size_t)MAX(loop->task->measure.min_samples, FEWEST_SAMPLES);
    const char *reason = reason_to_stop(loop->bench->outcome, loop->task, fewest);
    const Lockstep *lockstep = loop->bench->lockstep;
    SET_TEXT(stop->text, reason ? reason : "");
    return !lockstep || lockstep->agree(lockstep->context, stop, error);
}

static bool take_samples(const Loop *loop, double host_work, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    g_autofree Timing *timings = g_new(Timing, MAX_SAMPLES);
    const bool by_host = loop_is_timed_by_host(loop);
    Agreement stop = {0};
    outcome->sampling_start = clock_now();
    Checks checks = {.due = outcome->sampling_start + fmin(task_duration(loop->task) / 10, 1)};
    do {
        Timing *timing = &timings[outcome->sample_count];
        if (!take_sample(loop, &checks, timing, error))
            return false;
        if (!by_host && !(timing->device > 0))
            return FAIL(error, ERROR_FAILED, "the device's timer gave %g seconds", timing->device);
        outcome->samples[outcome->sample_count++] = by_host ? timing->wall : timing->device;
        if (!decide_to_stop(loop, &stop, error))
            return false;
    } while (!stop.text[0]);
    end_sampling(outcome, loop->task, stop.text, &loop->work);
    add_timing_metrics(loop, timings, host_work);
    return true;
}

// In lockstep no member can run by itself, and all arrive together.
static bool await_others(Loop *loop, const WorkerEnv *env, bool is_last, GError **error) {
    const KeepBusy meanwhile = loop->task->together && !loop->bench->lockstep ? keep_busy : NULL;
    return await_group(loop->task, env->channel, is_last, meanwhile, loop, error);
}

// The CPU limit starts at the first wait. Stages are timed under the case's conditions, and so only
// after that wait.
static bool await_sampling(Loop *loop, const WorkerEnv *env, GError **error) {
    if (!await_others(loop, env, false, error))
        return false;
    if (!loop->benchmark->stages)
        return !task_has_cpu_limit(loop->task) || loop->batch == 1 || readjust_batch(loop, error);
    // After the stages, a check may come at once, and must then find an output.
    return probe_stages(loop, error) && loop_reset(loop, error) && readjust_batch(loop, error) &&
           await_others(loop, env, false, error);
}

static bool hold_load(Loop *loop, const WorkerEnv *env, double host_work, GError **error) {
    if (!await_sampling(loop, env, error))
        return false;
    if (task_pause(loop->task) > 0) // the mean power would be mostly that of the idle card
        sampler_omit_energy(env->sampler);
    sampler_begin_window(env->sampler);
    const bool sampled = take_samples(loop, host_work, error);
    sampler_end_window(env->sampler);
    return sampled && await_others(loop, env, true, error);
}

// An untimed lead-in writes the output too, and would cover for timed operations that do nothing.
static bool verify_timed_work(Loop *loop, GError **error) {
    const bool had_lead_in = loop->leads_in;
    loop->leads_in = false;
    return loop_verify(loop, error) && (!had_lead_in || loop_run_once_and_verify(loop, error));
}

static double free_memory(const BenchContext *bench, Sensors sensors) {
    return bench->backend->free_memory ? bench->backend->free_memory(bench->session)
                                       : fmax(sensors_read(sensors, SENSOR_FREE_MEMORY), 0);
}

static bool set_up(Loop *loop, const WorkerEnv *env, GError **error) {
    const double start = clock_now();
    loop->bench->operations_per_enqueue = 1;
    loop->bench->free_bytes =
        loop->work.takes_free_memory ? free_memory(loop->bench, env->sensors) : 0;
    const bool is_ready =
        loop->benchmark->setup(loop->state, loop->bench, loop->task->params, error) &&
        (loop->task->conditions[CONDITION_CACHE].whole != CACHE_COLD ||
         pattern_prepare_sweep(loop->bench, &loop->sweep, error));
    bench_release_spares(loop->bench);
    outcome_add_metric(loop->bench->outcome, "setup_seconds", clock_now() - start, "s");
    return is_ready;
}

static bool measure(Loop *loop, const WorkerEnv *env, GError **error) {
    Outcome *outcome = loop->bench->outcome;
    if (!set_up(loop, env, error) || !await_members(loop->bench->lockstep, error) ||
        !loop_run_once_and_verify(loop, error))
        return false;
    // The probe keeps the device busy, and so is the first part of the warm-up.
    const double warm_at =
        clock_now() + fmin(measure_sampling_time(&loop->task->measure) / 4, longest_warm_up);
    // Poisoning the outputs once more makes the last check one of the timed work.
    double host_work = 0;
    if (!probe_host_work(loop, &host_work, error) || !loop_reset(loop, error))
        return false;

    outcome->load_start = clock_now();
    const bool sampled = warm_up(loop, fmax(warm_at, env->wiped_at), error) &&
                         hold_load(loop, env, host_work, error);
    outcome->load_end = clock_now();
    if (!sampled)
        return false;
    record_observed_link(env->sensors, loop->bench); // before the idle link slows down
    record_observed_placement(env->hwloc, &loop->task->placement, loop->bench);
    if (verify_timed_work(loop, error))
        return true;
    g_prefix_error(error, "after sampling, ");
    return false;
}

// NVIDIA's driver wipes freed memory in the background, with the engines that also copy. Until it
// is done, an upload runs at 40% of its speed. An H200 wipes 270 GB/s; this allows for slower
// cards. The last part of the wait is left to the next case's setup and warm-up, or to the start of
// the next worker.
static void release_and_settle(BenchContext *bench, WorkerEnv *env) {
    const double wiped_bytes_a_second = 100e9, seconds_left_to_next_case = 0.05;
    const double seconds = bench_device_bytes(bench) / wiped_bytes_a_second;
    if (bench->peer)
        bench_release_all(bench->peer);
    bench_release_all(bench);
    env->wiped_at = clock_now() + seconds;
    g_usleep((gulong)(fmax(seconds - seconds_left_to_next_case, 0) * G_USEC_PER_SEC));
}

bool measure_kernels(const Task *task, BenchContext *bench, WorkerEnv *env, GError **error) {
    const Benchmark *benchmark = task->benchmark;
    g_autofree void *state = g_malloc0(benchmark->state_size);
    Loop loop = {task, benchmark, state, bench, task_work(task)};
    const bool measured = measure(&loop, env, error);
    outcome_add_metric(bench->outcome, "build_seconds", bench->build_seconds, "s");

    // Work that an error left in a queue may still use the buffers.
    bench_finish(bench, NULL);
    if (bench->peer)
        bench_finish(bench->peer, NULL);
    bench->has_own_failure = !measured && error_kind(*error) != ERROR_GROUP_ENDED;
    if (benchmark->teardown)
        benchmark->teardown(state);
    if (measured)
        bench_keep_spares(bench);
    release_and_settle(bench, env);
    return measured;
}
