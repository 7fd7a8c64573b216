#include "base/interrupt.h"

#include "base/clock.h"
#include "base/units.h"

#include <signal.h>
#include <stdlib.h>

static sigset_t stop_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGUSR1);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 &&
        on_hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&set, SIGHUP);
    return set;
}

void interrupt_block(void) {
    sigset_t set = stop_signals();
    sigaddset(&set, SIGPIPE);
    sigprocmask(SIG_BLOCK, &set, NULL);
}

void interrupt_unblock(void *unused G_GNUC_UNUSED) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

bool interrupt_pending(void) {
    sigset_t set;
    sigpending(&set);
    return sigismember(&set, SIGTERM) || sigismember(&set, SIGINT) || sigismember(&set, SIGUSR1) ||
           sigismember(&set, SIGHUP);
}

bool interrupt_take(double seconds) {
    const sigset_t set = stop_signals();
    const struct timespec wait = clock_span(seconds);
    return sigtimedwait(&set, NULL, &wait) > 0;
}

double peer_timeout_seconds(void) {
    const char *text = getenv("GPUVET_PATIENCE");
    double seconds = 0;
    return text && parse_time(text, &seconds, NULL) ? seconds : 30;
}
