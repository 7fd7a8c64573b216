#include "run/throttle.h"

#include "base/clock.h"
#include "wire/messages.h"

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

struct Throttle {
    pid_t leader;
    double share;
    GThread *thread;
    atomic_bool is_over;
    double running, elapsed; // seconds
};

static void sleep_until(double time) {
    const struct timespec until = clock_span(time);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

// A stop takes hold only once the kernel has run the thread that it chose to take the signal.
static void stop(const Throttle *throttle) {
    kill(-throttle->leader, SIGSTOP);
    siginfo_t news = {0};
    while (waitid(P_PID, (id_t)throttle->leader, &news, WSTOPPED | WEXITED | WNOWAIT | WNOHANG) ==
               0 &&
           news.si_pid == 0 && !throttle->is_over)
        sleep_until(clock_now() + 10e-6);
}

// A turn that lasted too long is followed by a longer stop.
static void *take_turns(void *pointer) {
    Throttle *throttle = pointer;
    prctl(PR_SET_TIMERSLACK, 1);
    const double start = clock_now();
    for (double woken = start; !throttle->is_over; throttle->elapsed = woken - start) {
        sleep_until(woken + throttle->share * THROTTLE_PERIOD_SECONDS);
        stop(throttle);
        const double turn = clock_now() - woken;
        throttle->running += turn;
        sleep_until(fmin(start + throttle->running / throttle->share, woken + turn + 0.1));
        kill(-throttle->leader, SIGCONT);
        woken = clock_now();
    }
    return NULL;
}

Throttle *throttle_start(pid_t leader, double share) {
    Throttle *throttle = g_new(Throttle, 1);
    *throttle = (Throttle){.leader = leader, .share = share};
    throttle->thread = g_thread_new("throttle", take_turns, throttle);
    return throttle;
}

double throttle_end(Throttle *throttle) {
    enum { FEWEST_PERIODS = 50 };
    throttle->is_over = true;
    g_thread_join(throttle->thread);
    const double share = throttle->elapsed >= FEWEST_PERIODS * THROTTLE_PERIOD_SECONDS
                             ? throttle->running / throttle->elapsed
                             : (double)NAN;
    g_free(throttle);
    return share;
}
