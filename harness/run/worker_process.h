// A worker, as its rank sees it: a child process that may crash, hang or talk nonsense.
#pragma once

#include "api/device.h"
#include "wire/channel.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    Channel channel;
    int log;           // its standard error, or -1 once that has ended
    GString *log_tail; // the last of it
} WorkerProcess;

// Sends it its first message.
WorkerProcess *worker_start(BackendId backend, const json_t *request, GError **error);

// Does not wait.
ChannelEvent worker_receive(WorkerProcess *worker, json_t **message);

// Sleeps until one of the workers has something to say, or for `seconds`.
void workers_await(WorkerProcess *const *workers, size_t count, double seconds);

// Tells it that nothing more will come, so that it begins to exit.
void worker_close_input(const WorkerProcess *worker);

typedef struct {
    bool stuck;            // it outlived SIGKILL, in a driver, and still holds the device
    char how[96];          // "was killed by signal 11 (Segmentation fault)"
    char stderr_tail[512]; // "; it printed: ...", or empty
} WorkerExit;

// Lets it exit, unless `at_once`, then kills it; and frees it. Takes bounded time.
WorkerExit worker_end(WorkerProcess *worker, bool at_once);
