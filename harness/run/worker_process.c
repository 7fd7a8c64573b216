#include "run/worker_process.h"

#include "base/clock.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "wire/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOG_TAIL_BYTES = 400 };

static char *worker_path(BackendId backend) {
    g_autofree char *installed = installed_path(WORKER_DIR);
    const char *folder = getenv("GPUVET_WORKER_DIR");
    return g_strconcat(folder ? folder : installed, "/gpuvet-worker-", backend_names[backend],
                       NULL);
}

// Without MPI's variables, so that nothing in the worker takes itself for a rank. A worker that
// starts a launcher sorts those variables itself, since some of them are the user's settings.
static char **worker_environment(bool launches) {
    char **environment =
        launches ? g_get_environ() : environment_without((const char *[]){"OMPI_", "PMI", NULL});
    // mpirun loads OpenCL, and CUDA's loader then cuts this list after its first driver, for all
    // the ranks. The loader ignores a driver that is not there.
    const char *drivers = getenv("OCL_ICD_FILENAMES");
    if (drivers && getenv("OMPI_COMM_WORLD_SIZE") && !strstr(drivers, "libnvidia-opencl")) {
        g_autofree char *with_nvidia = g_strconcat(drivers, ":libnvidia-opencl.so.1", NULL);
        environment = g_environ_setenv(environment, "OCL_ICD_FILENAMES", with_nvidia, true);
    }
    return environment;
}

// MPI's sockets must close when the rank ends, even if a worker is stuck.
static void close_other_descriptors(posix_spawn_file_actions_t *actions) {
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name = NULL; descriptors && (name = g_dir_read_name(descriptors));) {
        const int descriptor = (int)g_ascii_strtoll(name, NULL, 10);
        if (descriptor > STDERR_FILENO)
            posix_spawn_file_actions_addclose(actions, descriptor);
    }
}

// Not fork(), which MPI's registered memory does not survive on some networks. In a process group
// of its own, the worker is spared the Ctrl-C that is meant for the rank.
static int spawn(char *path, bool launches, int socket, int log, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    close_other_descriptors(&actions);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

    g_auto(GStrv) environment = worker_environment(launches);
    char *const arguments[] = {path, NULL};
    const int problem = posix_spawn(pid, path, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

WorkerProcess *worker_start(BackendId backend, const json_t *request, GError **error) {
    g_autofree char *path = worker_path(backend);
    int sockets[2] = {-1, -1}, log[2] = {-1, -1};
    pid_t pid = 0;
    const bool launches = json_object_get(request, "hosts") != NULL;
    const int problem = socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0 || pipe(log) != 0
                            ? errno
                            : spawn(path, launches, sockets[1], log[1], &pid);
    close(sockets[1]);
    close(log[1]);
    if (problem) {
        close(sockets[0]);
        close(log[0]);
        if (problem == ENOENT)
            FAIL(error, ERROR_SETUP, "gpuvet was built without it (there is no %s)", path);
        else
            FAIL(error, ERROR_SETUP, "cannot start %s: %s", path, g_strerror(problem));
        return NULL;
    }
    fcntl(log[0], F_SETFL, O_NONBLOCK);
    WorkerProcess *worker = g_new(WorkerProcess, 1);
    *worker = (WorkerProcess){
        .pid = pid, .log = log[0], .log_tail = g_string_new(NULL), .launches = launches};
    channel_open(&worker->channel, sockets[0], sockets[0]);
    // A worker that has already exited shows as a closed channel, and its exit status gives the
    // cause.
    channel_send(&worker->channel, request, NULL);
    return worker;
}

// One read takes all that a pipe holds, and endless output cannot keep the rank here.
static void read_log(WorkerProcess *worker) {
    char block[1 << 16];
    const ssize_t count = worker->log >= 0 ? read(worker->log, block, sizeof block) : -1;
    if (count == 0) {
        close(worker->log);
        worker->log = -1;
    }
    g_string_append_len(worker->log_tail, block, MAX(count, 0));
    if (worker->log_tail->len > LOG_TAIL_BYTES)
        g_string_erase(worker->log_tail, 0, (gssize)worker->log_tail->len - LOG_TAIL_BYTES);
}

ChannelEvent worker_receive(WorkerProcess *worker, json_t **message) {
    read_log(worker);
    return channel_receive(&worker->channel, 0, message);
}

void workers_await(WorkerProcess *const *workers, size_t count, double seconds) {
    g_autofree struct pollfd *inputs = g_new(struct pollfd, 2 * count);
    for (size_t i = 0; i < count; i++) {
        inputs[2 * i] = (struct pollfd){.fd = workers[i]->channel.in, .events = POLLIN};
        inputs[2 * i + 1] = (struct pollfd){.fd = workers[i]->log, .events = POLLIN};
    }
    const struct timespec wait = clock_span(seconds);
    ppoll(inputs, 2 * count, &wait, NULL);
}

void worker_close_input(const WorkerProcess *worker) {
    shutdown(worker->channel.out, SHUT_WR);
}

// A driver can take seconds to free a large card's memory. Two such waits must end before the
// coordinator takes this rank for silent.
static bool reap(WorkerProcess *worker, int *status) {
    const double start = clock_now();
    const double if_interrupted = 0.5 + (worker->launches ? LAUNCHER_GRACE_SECONDS : 0);
    while (waitpid(worker->pid, status, WNOHANG) == 0) {
        if (clock_now() - start >
            (interrupt_pending() ? if_interrupted : 0.4 * peer_timeout_seconds()))
            return false;
        read_log(worker);
        g_usleep(1000);
    }
    return true;
}

WorkerExit worker_end(WorkerProcess *worker, bool at_once) {
    WorkerExit end = {0};
    int status = 0;
    channel_close(&worker->channel);
    if (at_once || !reap(worker, &status)) {
        kill(-worker->pid, SIGKILL);
        end.stuck = !reap(worker, &status);
    }
    if (WIFSIGNALED(status))
        FORMAT_TEXT(end.how, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    else
        FORMAT_TEXT(end.how, "exited with status %d", WEXITSTATUS(status));

    read_log(worker);
    if (g_strstrip(worker->log_tail->str)[0])
        FORMAT_TEXT(end.stderr_tail, "; it printed: %s", worker->log_tail->str);
    if (worker->log >= 0)
        close(worker->log);
    g_string_free(worker->log_tail, true);
    g_free(worker);
    return end;
}
