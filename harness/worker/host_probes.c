#include "worker/host_probes.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "geometry.h"

// A burst is too short to fill a queue, in which the driver would spin.
static bool time_burst(const Loop *loop, uint64_t count, double *seconds, GError **error) {
    BenchContext *bench = loop->bench;
    if (loop->work.repeat_limit && !loop_reset(loop, error))
        return false;
    bench->waiting_cpu_seconds = 0;
    const double start = clock_cpu();
    for (uint64_t i = 0; i < count; i++)
        if (!loop->benchmark->enqueue(loop->state, bench, error))
            return false;
    *seconds = (clock_cpu() - start - bench->waiting_cpu_seconds) / (double)count;
    return bench_finish(bench, error);
}

bool probe_host_work(const Loop *loop, double *seconds, GError **error) {
    enum { MOST_BURSTS = 15, LONGEST_BURST = 16 };
    const double end = clock_now() + 0.01;
    const uint64_t longest =
        loop->work.repeat_limit ? MIN(loop->work.repeat_limit, LONGEST_BURST) : LONGEST_BURST;
    double bursts[MOST_BURSTS];
    size_t taken = 0;
    bool ok = true;
    loop->bench->counts_waiting = true;
    loop->bench->launched_groups = 0;
    bool is_over = false;
    for (uint64_t count = 1; ok && !is_over; count = MIN(2 * count, longest)) {
        ok = time_burst(loop, count, &bursts[taken++], error);
        is_over = taken == MOST_BURSTS || clock_now() >= end;
        ok = ok && agree_on_any(loop->bench->lockstep, &is_over, error);
    }
    loop->bench->counts_waiting = false;
    if (loop->bench->launched_groups) {
        g_autofree char *shape = g_strdup_printf("%zux%d", loop->bench->launched_groups,
                                                 ITEMS_IN_GROUP(loop->bench->launched_wide));
        outcome_add_fact(loop->bench->outcome, "launch_shape", shape);
    }
    *seconds = ok ? MAX(median_of(bursts, taken).value, 0) : 0;
    return ok;
}

// Takes the mean, since a worker under a CPU limit is stopped during some runs and not during
// others.
static bool time_stage(const Loop *loop, int stage, double *seconds, GError **error) {
    const double span = MIN(0.01, measure_sampling_time(&loop->task->measure));
    const Lockstep *lockstep = loop->bench->lockstep;
    double elapsed = 0;
    int runs = 0;
    for (bool is_over = false; !is_over;) {
        // Members in lockstep start together after an untimed run, and agree seldom.
        const int count = lockstep ? runs + 1 : 1;
        if (lockstep && !loop->benchmark->run_stage(loop->state, loop->bench, stage, error))
            return false;
        const double start = clock_now();
        for (int run = 0; run < count; run++)
            if (!loop->benchmark->run_stage(loop->state, loop->bench, stage, error))
                return false;
        elapsed += clock_now() - start;
        runs += count;
        is_over = elapsed >= span;
        if (!agree_on_any(lockstep, &is_over, error))
            return false;
    }
    *seconds = elapsed / runs;
    return true;
}

bool probe_stages(const Loop *loop, GError **error) {
    const int count = (int)g_strv_length((char **)loop->benchmark->stages);
    g_autofree double *times = g_new0(double, (size_t)count);
    double slowest = 0, total = 0;
    for (int stage = 0; stage < count; stage++) {
        if (!time_stage(loop, stage, &times[stage], error))
            return false;
        total += times[stage];
    }
    for (int stage = 0; stage < count; stage++) {
        const double seconds = times[stage];
        const char *name = loop->benchmark->stages[stage];
        g_autofree char *metric = g_strconcat(name, "_seconds", NULL);
        outcome_add_metric(loop->bench->outcome, metric, seconds, "s");
        g_autofree char *share = g_strconcat(name, "_share", NULL);
        if (loop->work.has_serial_stages)
            outcome_add_metric(loop->bench->outcome, share, seconds / total, "share");
        if (seconds > slowest)
            outcome_add_fact(loop->bench->outcome, "limited_by", name);
        slowest = MAX(slowest, seconds);
    }
    return true;
}
