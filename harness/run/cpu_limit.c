#include "run/cpu_limit.h"

#include "base/clock.h"
#include "wire/messages.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

// A thread whose core is still taken when it wakes would move to another, with cold caches.
static const double hand_over_seconds = 60e-6;

typedef struct {
    CpuLimit *cpu_limit;
    GThread *thread;
    size_t cpu;
} SpinThread;

struct CpuLimit {
    pid_t leader;
    double share;
    GThread *thread;
    double running, elapsed; // seconds
    atomic_bool is_over;

    SpinThread *spin_threads;
    int spin_thread_count;
    GMutex lock;
    GCond stop_changed;
    double stopped_until; // under the lock
};

// An idle core sleeps and lowers its clock, which would cost the worker up to half of its running
// time. So each core has a thread that spins on it while the worker is stopped.
static void *keep_core_awake(void *pointer) {
    const SpinThread *spin_thread = pointer;
    CpuLimit *cpu_limit = spin_thread->cpu_limit;
    cpu_set_t cpu;
    CPU_ZERO(&cpu);
    CPU_SET(spin_thread->cpu, &cpu);
    sched_setaffinity(0, sizeof cpu, &cpu);
    for (double until = 0; !cpu_limit->is_over;) {
        g_mutex_lock(&cpu_limit->lock);
        while (cpu_limit->stopped_until == until && !cpu_limit->is_over)
            g_cond_wait(&cpu_limit->stop_changed, &cpu_limit->lock);
        until = cpu_limit->stopped_until;
        g_mutex_unlock(&cpu_limit->lock);
        while (clock_now() < until)
            continue;
    }
    return NULL;
}

static void wake_spin_threads(CpuLimit *cpu_limit, double stopped_until) {
    g_mutex_lock(&cpu_limit->lock);
    cpu_limit->stopped_until = stopped_until;
    g_mutex_unlock(&cpu_limit->lock);
    g_cond_broadcast(&cpu_limit->stop_changed);
}

static void sleep_until(double time) {
    const struct timespec until = clock_span(time);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

// A stop takes hold only once the kernel has run the thread that it chose to take the signal.
// It never does while the worker waits, in posix_spawn, for a child that has itself been stopped.
static void stop(const CpuLimit *cpu_limit) {
    const double deadline = clock_now() + 2 * CPU_LIMIT_PERIOD_SECONDS;
    kill(-cpu_limit->leader, SIGSTOP);
    siginfo_t info = {0};
    while (waitid(P_PID, (id_t)cpu_limit->leader, &info, WSTOPPED | WEXITED | WNOWAIT | WNOHANG) ==
               0 &&
           info.si_pid == 0 && clock_now() < deadline)
        sched_yield();
}

// Alternately runs and stops the worker. An interval that ran too long is followed by a longer
// stop.
static void *run_duty_cycle(void *pointer) {
    CpuLimit *cpu_limit = pointer;
    prctl(PR_SET_TIMERSLACK, 1);
    const double start = clock_now();
    double woken = start;
    while (!cpu_limit->is_over) {
        sleep_until(woken + cpu_limit->share * CPU_LIMIT_PERIOD_SECONDS);
        stop(cpu_limit);
        const double run_seconds = clock_now() - woken;
        cpu_limit->running += run_seconds;
        const double until =
            fmin(start + cpu_limit->running / cpu_limit->share, woken + run_seconds + 0.1);
        wake_spin_threads(cpu_limit, until - hand_over_seconds);
        sleep_until(until);
        woken = clock_now(); // first, since the worker may take this thread's core at once
        kill(-cpu_limit->leader, SIGCONT);
        cpu_limit->elapsed = woken - start;
    }
    return NULL;
}

CpuLimit *cpu_limit_start(pid_t leader, double share, const Placement *placement) {
    g_autoptr(HwlocBitmap) cpus = bitmap_from_list(placement->cpus);
    CpuLimit *cpu_limit = g_new(CpuLimit, 1);
    *cpu_limit = (CpuLimit){.leader = leader,
                            .share = share,
                            .spin_threads = g_new(SpinThread, (size_t)hwloc_bitmap_weight(cpus))};
    g_mutex_init(&cpu_limit->lock);
    g_cond_init(&cpu_limit->stop_changed);
    for (int cpu = -1; (cpu = hwloc_bitmap_next(cpus, cpu)) >= 0;) {
        SpinThread *spin_thread = &cpu_limit->spin_threads[cpu_limit->spin_thread_count++];
        *spin_thread = (SpinThread){cpu_limit, .cpu = (size_t)cpu};
        spin_thread->thread = g_thread_new("spin", keep_core_awake, spin_thread);
    }
    cpu_limit->thread = g_thread_new("cpu-limit", run_duty_cycle, cpu_limit);
    return cpu_limit;
}

double cpu_limit_end(CpuLimit *cpu_limit) {
    enum { FEWEST_PERIODS = 25 };
    cpu_limit->is_over = true;
    g_thread_join(cpu_limit->thread);
    wake_spin_threads(cpu_limit, 0);
    for (int i = 0; i < cpu_limit->spin_thread_count; i++)
        g_thread_join(cpu_limit->spin_threads[i].thread);
    const double share = cpu_limit->elapsed >= FEWEST_PERIODS * CPU_LIMIT_PERIOD_SECONDS
                             ? cpu_limit->running / cpu_limit->elapsed
                             : (double)NAN;
    g_cond_clear(&cpu_limit->stop_changed);
    g_mutex_clear(&cpu_limit->lock);
    g_free(cpu_limit->spin_threads);
    g_free(cpu_limit);
    return share;
}
