// A worker serves one device for one rank. It reads messages (wire/messages.h) on its standard
// input and answers on its standard output, so a case can be replayed under a debugger.
#include "base/text.h"
#include "wire/channel.h"
#include "wire/messages.h"
#include "worker/describe.h"
#include "worker/measure.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    const Backend *backend;
    Channel channel;
    Session *session;
    char device_id[sizeof((DeviceInfo){0}.id)];
} Worker;

static bool answer_discover(Worker *worker, GError **error) {
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    g_autoptr(GError) problem = NULL;
    if (identify_devices(worker->backend, &inventory, &problem))
        describe_devices(&inventory);
    else
        SET_TEXT(inventory.problem, problem->message);
    inventory.is_broken = problem && error_kind(problem) != ERROR_UNSUPPORTED;
    g_autoptr(json_t) answer = inventory_to_message(&inventory);
    return channel_send(&worker->channel, answer, error);
}

static bool open_device(Worker *worker, const char *id, GError **error) {
    if (worker->session)
        return g_str_equal(worker->device_id, id) ||
               FAIL(error, ERROR_FAILED, "this worker serves %s", worker->device_id);
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    if (!identify_devices(worker->backend, &inventory, error))
        return false;
    const int position = device_position(inventory.devices, id);
    if (position < 0)
        return FAIL(error, ERROR_FAILED, "the device is no longer there");
    SET_TEXT(worker->device_id, id);
    worker->session = worker->backend->open(position, error);
    return worker->session != NULL;
}

static bool answer_measure(Worker *worker, const json_t *message, GError **error) {
    Task task;
    if (!task_from_message(message, &task, error))
        return false;
    Outcome outcome = {0};
    g_autoptr(GError) problem = NULL;
    if (open_device(worker, task.device.id, &problem)) {
        g_autoptr(json_t) started = message_new("started");
        if (!channel_send(&worker->channel, started, error))
            return false;
        Bench bench = {.backend = worker->backend,
                       .session = worker->session,
                       .device = &task.device,
                       .outcome = &outcome};
        measure_task(&task, &bench, &worker->channel);
    } else {
        // Not a skip, even if memory was short: the case had no part in it.
        outcome_fail(&outcome, STATUS_ERROR, problem->message);
    }
    g_autoptr(json_t) answer = outcome_to_message(&outcome);
    return channel_send(&worker->channel, answer, error);
}

static bool serve(Worker *worker, GError **error) {
    for (;;) {
        g_autoptr(json_t) message = NULL;
        if (channel_receive(&worker->channel, -1, &message) == CHANNEL_CLOSED)
            return true;
        if (!(message_is(message, "discover") ? answer_discover(worker, error)
              : message_is(message, "measure")
                  ? answer_measure(worker, message, error)
                  : FAIL(error, ERROR_FAILED, "expected a discover or a measure message")))
            return false;
    }
}

int main(void) {
    // A rank that is killed must leave nothing on the device.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Worker worker = {.backend = worker_backend()};
    // Libraries print to standard output, which would garble the answers.
    channel_open(&worker.channel, STDIN_FILENO, dup(STDOUT_FILENO));
    dup2(STDERR_FILENO, STDOUT_FILENO);

    g_autoptr(GError) error = NULL;
    const bool served = serve(&worker, &error);
    if (!served)
        notice("%s", error->message);
    if (worker.session)
        worker.backend->close(worker.session);
    channel_close(&worker.channel);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
