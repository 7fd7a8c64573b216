// A worker serves one device for one rank. It reads messages (wire/messages.h) on its standard
// input and answers on its standard output, so a case can be replayed under a debugger.
#include "base/text.h"
#include "collective/nccl.h"
#include "worker/device_info.h"
#include "worker/measure.h"
#include "worker/sampling.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    Session *session;
    int units; // that it is confined to, or 0
    char id[sizeof((DeviceInfo){0}.id)];
} OpenDevice;

typedef struct {
    const Backend *backend;
    Channel channel;
    WorkerEnv env;
    HwlocBitmap *rank_cpus; // all that it may use
    OpenDevice own, peer;
    GPtrArray *spares; // host buffers of the last case
} Worker;

static bool handle_discover(Worker *worker, GError **error) {
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    g_autoptr(GError) problem = NULL;
    if (identify_devices(worker->backend, &inventory, &problem))
        describe_devices(&inventory);
    else
        SET_TEXT(inventory.problem, problem->message);
    inventory.has_nccl = !problem && nccl_is_usable(worker->backend);
    inventory.installed_gpus = sensors_count_gpus();
    inventory.is_broken = problem && error_kind(problem) != ERROR_UNSUPPORTED;
    g_autoptr(json_t) answer = inventory_to_message(&inventory);
    return channel_send(&worker->channel, answer, error);
}

static bool open_device(const Backend *backend, const char *id, double share, OpenDevice *device,
                        GError **error) {
    if (device->session)
        return g_str_equal(device->id, id) ||
               FAIL(error, ERROR_FAILED, "this worker serves %s", device->id);
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    g_autoptr(GError) problem = NULL;
    if (!identify_devices(backend, &inventory, &problem))
        return FAIL(error, ERROR_FAILED, "%s", problem->message);
    const int position = device_position(inventory.devices, id);
    if (position < 0)
        return FAIL(error, ERROR_FAILED, "the device is no longer there");
    SET_TEXT(device->id, id);
    const int units = g_array_index(inventory.devices, DeviceInfo, position).compute_units;
    device->units = share < 1 ? MAX((int)(share * units + 0.5), 1) : 0;
    device->session = backend->open(position, &device->units, error);
    return device->session != NULL;
}

// Binding comes first, so that it also applies to the driver's threads and staging memory. For a
// user's program, the device is left unopened.
static bool prepare_for_task(Worker *worker, const Task *task, GError **error) {
    WorkerEnv *env = &worker->env;
    if (!env->hwloc) {
        if (!(env->hwloc = load_hwloc_topology(LOAD_PROCESSORS, NULL, error)))
            return false;
        worker->rank_cpus = binding_cpus(env->hwloc);
        env->sensors = sensors_open(&task->device);
    }
    if (!binding_apply(env->hwloc, &task->placement, error))
        return false;
    return task_is_program(task) ||
           ((!task->peer.id[0] ||
             open_device(worker->backend, task->peer.id, 1, &worker->peer, error)) &&
            open_device(worker->backend, task->device.id, task->conditions[CONDITION_SM_SHARE].real,
                        &worker->own, error));
}

static void send_sensors(void *channel, SensorLog *news) {
    g_autoptr(json_t) message = sensors_message(news);
    channel_send(channel, message, NULL);
}

static void run_task(Worker *worker, const Task *task, Relay *relay, Outcome *outcome) {
    WorkerEnv *env = &worker->env;
    g_autoptr(HwlocBitmap) cpus = binding_cpus(env->hwloc);
    BenchContext peer = {worker->backend, worker->peer.session, &task->peer, outcome};
    const Lockstep lockstep = {task->member,        task->members,      task->sends_to,
                               task->receives_from, agree_through_rank, env->channel};
    BenchContext bench = {worker->backend,
                          worker->own.session,
                          &task->device,
                          outcome,
                          .peer = task->peer.id[0] ? &peer : NULL,
                          .relay = relay,
                          .spares = worker->spares,
                          .lockstep = task_work(task).collective.members ? &lockstep : NULL,
                          .host_threads = hwloc_bitmap_weight(cpus)};
    const bool has_partner = benchmark_partner(task->benchmark, task->params) != PARTNER_NONE;
    const SamplerOptions sampling = {env->sensors, env->hwloc,   worker->rank_cpus,
                                     has_partner,  send_sensors, env->channel};
    env->sampler = task->telemetry ? sampler_start(&sampling) : NULL;
    g_autoptr(GError) error = NULL;
    if (!(task_is_program(task) ? measure_program(task, &bench, env, &error)
                                : measure_kernels(task, &bench, env, &error)))
        outcome_fail_with(outcome, error);
    else if ((outcome->compute_units = worker->own.units))
        outcome_add_metric(outcome, "compute_units", worker->own.units, "count");
    sampler_finish(env->sampler, outcome);
}

static bool handle_measure(Worker *worker, const json_t *message, GError **error) {
    Task task;
    if (!task_from_message(message, &task, error))
        return false;
    Outcome outcome = {0};
    g_autoptr(GError) problem = NULL;
    g_autoptr(Relay) relay = task.relay[0] ? relay_open(task.relay, &problem) : NULL;
    if (!problem && prepare_for_task(worker, &task, &problem)) {
        g_autoptr(json_t) started = message_new("started");
        if (!channel_send(&worker->channel, started, error))
            return false;
        run_task(worker, &task, relay, &outcome);
    } else {
        // A device without even the memory to be opened is held by another process.
        const ErrorKind kind = error_kind(problem);
        outcome_fail(&outcome, kind == ERROR_NO_MEMORY ? ERROR_SETUP : kind, problem->message);
    }
    g_autoptr(json_t) answer = outcome_to_message(&outcome);
    return channel_send(&worker->channel, answer, error);
}

static bool serve(Worker *worker, GError **error) {
    for (;;) {
        g_autoptr(json_t) message = NULL;
        if (channel_receive(&worker->channel, -1, &message) == CHANNEL_CLOSED)
            return true;
        if (message_is(message, "proceed")) // the case failed while it waited for this
            continue;
        if (!(message_is(message, "discover") ? handle_discover(worker, error)
              : message_is(message, "measure")
                  ? handle_measure(worker, message, error)
                  : FAIL(error, ERROR_FAILED, "expected a discover or a measure message")))
            return false;
    }
}

int main(void) {
    // A rank that is killed must leave nothing on the device.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Worker worker = {
        .backend = worker_backend(), .env.channel = &worker.channel, .spares = g_ptr_array_new()};
    // Libraries print to standard output, which would garble the answers.
    channel_open(&worker.channel, STDIN_FILENO, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    dup2(STDERR_FILENO, STDOUT_FILENO);

    g_autoptr(GError) error = NULL;
    const bool served = serve(&worker, &error);
    if (!served)
        log_notice("%s", error->message);
    bench_release_spares(
        &(BenchContext){worker.backend, worker.own.session, .spares = worker.spares});
    g_ptr_array_unref(worker.spares);
    g_clear_pointer(&worker.own.session, worker.backend->close);
    g_clear_pointer(&worker.peer.session, worker.backend->close);
    sensors_close(&worker.env.sensors);
    g_clear_pointer(&worker.env.hwloc, hwloc_topology_destroy);
    hwloc_bitmap_free(worker.rank_cpus);
    channel_close(&worker.channel);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
