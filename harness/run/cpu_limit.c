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
    Throttle *throttle;
    GThread *thread;
    size_t cpu;
} StandIn;

struct Throttle {
    pid_t leader;
    double share;
    GThread *thread;
    double running, elapsed; // seconds
    atomic_bool is_over;

    StandIn *stand_ins;
    int stand_in_count;
    GMutex lock;
    GCond news;
    double stopped_until; // under the lock
};

// A core that falls idle dozes and slows its clock, which would cost the worker up to half of its
// turn. So each has a thread that spins on it while the worker is stopped.
static void *keep_core_awake(void *pointer) {
    const StandIn *stand_in = pointer;
    Throttle *throttle = stand_in->throttle;
    cpu_set_t cpu;
    CPU_ZERO(&cpu);
    CPU_SET(stand_in->cpu, &cpu);
    sched_setaffinity(0, sizeof cpu, &cpu);
    for (double until = 0; !throttle->is_over;) {
        g_mutex_lock(&throttle->lock);
        while (throttle->stopped_until == until && !throttle->is_over)
            g_cond_wait(&throttle->news, &throttle->lock);
        until = throttle->stopped_until;
        g_mutex_unlock(&throttle->lock);
        while (clock_now() < until)
            continue;
    }
    return NULL;
}

static void tell_stand_ins(Throttle *throttle, double stopped_until) {
    g_mutex_lock(&throttle->lock);
    throttle->stopped_until = stopped_until;
    g_mutex_unlock(&throttle->lock);
    g_cond_broadcast(&throttle->news);
}

static void sleep_until(double time) {
    const struct timespec until = clock_span(time);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

// A stop takes hold only once the kernel has run the thread that it chose to take the signal.
// It never does while the worker waits, in posix_spawn, for a child that has itself been stopped.
static void stop(const Throttle *throttle) {
    const double given_up = clock_now() + 2 * THROTTLE_PERIOD_SECONDS;
    kill(-throttle->leader, SIGSTOP);
    siginfo_t news = {0};
    while (waitid(P_PID, (id_t)throttle->leader, &news, WSTOPPED | WEXITED | WNOWAIT | WNOHANG) ==
               0 &&
           news.si_pid == 0 && clock_now() < given_up)
        sched_yield();
}

// A turn that lasted too long is followed by a longer stop.
static void *take_turns(void *pointer) {
    Throttle *throttle = pointer;
    prctl(PR_SET_TIMERSLACK, 1);
    const double start = clock_now();
    double woken = start;
    while (!throttle->is_over) {
        sleep_until(woken + throttle->share * THROTTLE_PERIOD_SECONDS);
        stop(throttle);
        const double turn = clock_now() - woken;
        throttle->running += turn;
        const double until = fmin(start + throttle->running / throttle->share, woken + turn + 0.1);
        tell_stand_ins(throttle, until - hand_over_seconds);
        sleep_until(until);
        woken = clock_now(); // first, since the worker may take this thread's core at once
        kill(-throttle->leader, SIGCONT);
        throttle->elapsed = woken - start;
    }
    return NULL;
}

Throttle *throttle_start(pid_t leader, double share, const Placement *placement) {
    g_autoptr(Bitmap) cpus = bitmap_from_list(placement->cpus);
    Throttle *throttle = g_new(Throttle, 1);
    *throttle = (Throttle){.leader = leader,
                           .share = share,
                           .stand_ins = g_new(StandIn, (size_t)hwloc_bitmap_weight(cpus))};
    g_mutex_init(&throttle->lock);
    g_cond_init(&throttle->news);
    for (int cpu = -1; (cpu = hwloc_bitmap_next(cpus, cpu)) >= 0;) {
        StandIn *stand_in = &throttle->stand_ins[throttle->stand_in_count++];
        *stand_in = (StandIn){throttle, .cpu = (size_t)cpu};
        stand_in->thread = g_thread_new("stand-in", keep_core_awake, stand_in);
    }
    throttle->thread = g_thread_new("throttle", take_turns, throttle);
    return throttle;
}

double throttle_end(Throttle *throttle) {
    enum { FEWEST_PERIODS = 25 };
    throttle->is_over = true;
    g_thread_join(throttle->thread);
    tell_stand_ins(throttle, 0);
    for (int i = 0; i < throttle->stand_in_count; i++)
        g_thread_join(throttle->stand_ins[i].thread);
    const double share = throttle->elapsed >= FEWEST_PERIODS * THROTTLE_PERIOD_SECONDS
                             ? throttle->running / throttle->elapsed
                             : (double)NAN;
    g_cond_clear(&throttle->news);
    g_mutex_clear(&throttle->lock);
    g_free(throttle->stand_ins);
    g_free(throttle);
    return share;
}
