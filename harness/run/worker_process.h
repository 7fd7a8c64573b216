// Starts and ends a worker: a child process of the rank that may crash, hang or send malformed
// messages.
#pragma once

#include "api/device.h"
#include "wire/channel.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    Channel channel;
    int log;           // its standard error, or -1 once that has ended
    GString *log_tail; // the last bytes of its standard error
    bool launches;     // it starts a launcher, and needs time to end the launcher's ranks
} WorkerProcess;

// Starts the back end's worker, and sends it `request` as its first message.
WorkerProcess *worker_start(BackendId backend, const json_t *request, GError **error);

// Receives the worker's next message, without blocking.
ChannelEvent worker_receive(WorkerProcess *worker, json_t **message);

// Sleeps until one of the workers has written something, for at most `seconds`.
void workers_await(WorkerProcess *const *workers, size_t count, double seconds);

// Closes the worker's input, so that the worker begins to exit.
void worker_close_input(const WorkerProcess *worker);

typedef struct {
    bool stuck;            // it outlived SIGKILL, in a driver, and still holds the device
    char how[96];          // "was killed by signal 11 (Segmentation fault)"
    char stderr_tail[512]; // "; it printed: ...", or empty
} WorkerExit;

// Ends and frees the worker, in bounded time. The worker is killed if `at_once` is set, or if it
// does not exit by itself.
WorkerExit worker_end(WorkerProcess *worker, bool at_once);
