#include "run/worker_monitor.h"

#include "base/clock.h"
#include "base/text.h"
#include "topology/network.h"

#include <math.h>

enum { MAX_FAILED_STARTS = 3 };

typedef struct {
    int failed_starts;         // in a row
    char quarantine[1024];     // why there will be no further worker, or empty
    ErrorKind quarantine_kind; // for the cases that are therefore not tried
} WorkerHealth;

// Returns the health record for the latest task's device and back end.
static WorkerHealth *worker_health(const WorkerMonitor *monitor) {
    g_autofree char *key =
        g_strconcat(backend_names[monitor->task.backend], monitor->task.device.id, NULL);
    WorkerHealth *health = g_hash_table_lookup(monitor->health_table, key);
    if (!health)
        g_hash_table_insert(monitor->health_table, g_steal_pointer(&key),
                            health = g_new0(WorkerHealth, 1));
    return health;
}

double start_timeout(double case_timeout) {
    return fmax(case_timeout, 10);
}

WorkerMonitor *worker_monitor_new(Comm *comm, GHashTable *health_table) {
    WorkerMonitor *monitor = g_new(WorkerMonitor, 1);
    *monitor =
        (WorkerMonitor){.comm = comm, .health_table = health_table, .outcome = g_new0(Outcome, 1)};
    return monitor;
}

static void end_cpu_limit(WorkerMonitor *monitor) {
    if (monitor->cpu_limit)
        monitor->host_share = cpu_limit_end(g_steal_pointer(&monitor->cpu_limit));
}

static WorkerExit end_worker(WorkerMonitor *monitor, bool at_once) {
    end_cpu_limit(monitor);
    // A program's worker is never in a driver, and first ends all that the program has started.
    const bool is_abrupt = at_once && monitor->worker && !task_is_program(&monitor->task);
    const WorkerExit end =
        monitor->worker ? worker_end(monitor->worker, is_abrupt) : (WorkerExit){0};
    monitor->worker = NULL;
    if (end.stuck)
        SET_TEXT(worker_health(monitor)->quarantine,
                 "an earlier worker is stuck in the driver and cannot be killed");
    return end;
}

static void forget_sensors(WorkerMonitor *monitor) {
    sensor_log_clear(&monitor->unreported);
    g_clear_pointer(&monitor->errors, json_decref);
}

void worker_monitor_free(WorkerMonitor *monitor) {
    end_worker(monitor, monitor->state != TASK_IDLE);
    g_clear_pointer(&monitor->pump, relay_pump_free);
    g_clear_pointer(&monitor->lockstep, lockstep_member_free);
    g_clear_pointer(&monitor->traffic, relay_close);
    json_decref(monitor->port_counters);
    forget_sensors(monitor);
    g_free(monitor->outcome);
    g_free(monitor);
}

// Called once the outcome is known, so that the group's other members stop waiting for this one.
static void finish_task(WorkerMonitor *monitor) {
    end_cpu_limit(monitor);
    g_clear_pointer(&monitor->traffic, relay_close);
    if (monitor->pump)
        relay_pump_close(monitor->pump);
    monitor->state = TASK_REPORTING;
}

static void finish_failed_task(WorkerMonitor *monitor) {
    WorkerHealth *health = worker_health(monitor);
    if (monitor->state == TASK_STARTING && ++health->failed_starts == MAX_FAILED_STARTS) {
        health->quarantine_kind =
            monitor->outcome->cause == CAUSE_SETUP ? ERROR_SETUP : ERROR_FAILED;
        FORMAT_TEXT(health->quarantine, "%d workers in a row failed to start: %s",
                    MAX_FAILED_STARTS, monitor->outcome->reason);
    }
    finish_task(monitor);
}

static void fail(WorkerMonitor *monitor, ErrorKind kind, const char *reason) {
    outcome_fail(monitor->outcome, kind, reason);
    finish_failed_task(monitor);
}

// A NULL `what` means that the worker exited by itself, and its exit status gives the reason.
static void lose_worker(WorkerMonitor *monitor, ErrorKind kind, const char *what) {
    const WorkerExit end = end_worker(monitor, what != NULL);
    g_autofree char *reason =
        g_strconcat("the worker ", what ? what : end.how, end.stderr_tail, NULL);
    fail(monitor, kind, reason);
    outcome_add_errors(monitor->outcome, monitor->errors);
}

static bool slows_later_launches(const Task *task) {
    return task->benchmark &&
           task->benchmark->work(task->params, &task->device).slows_later_launches;
}

// A driver keeps staging memory from its start, and a card in exclusive mode takes one context.
static bool suits_same_worker(const Task *a, const Task *b) {
    return a->backend == b->backend && g_str_equal(a->device.id, b->device.id) &&
           g_str_equal(a->peer.id, b->peer.id) && task_is_program(a) == task_is_program(b) &&
           task_is_launch(a) == task_is_launch(b) &&
           value_equal(&a->conditions[CONDITION_SM_SHARE], &b->conditions[CONDITION_SM_SHARE]) &&
           g_str_equal(a->placement.memory_nodes, b->placement.memory_nodes);
}

static bool start_relay_pump(WorkerMonitor *monitor, const json_t *route_json, Task *task,
                             GError **error) {
    Route route = {0};
    if (!fields_from_json(route_fields, route_json, &route, error))
        return false;
    Relay *relay = relay_create(route.size, (uint64_t)route.own, (uint64_t)route.sender, error);
    monitor->pump = relay_pump_start(monitor->comm, route, relay);
    monitor->route = route;
    SET_TEXT(task->relay, relay ? relay->path : "");
    return relay != NULL;
}

static bool send_task(WorkerMonitor *monitor, const json_t *message, GError **error) {
    const json_t *route = json_object_get(message, "route");
    const char *traffic = json_text_at(message, "traffic");
    Task task;
    if (json_object_get(message, "ranks"))
        monitor->lockstep = g_new0(LockstepMember, 1);
    if (!task_from_message(message, &task, error) ||
        (monitor->lockstep &&
         !lockstep_member_start(monitor->lockstep, monitor->comm, message, &task, error)) ||
        (route && !start_relay_pump(monitor, route, &task, error)) ||
        (traffic[0] && !(monitor->traffic = relay_open(traffic, error))))
        return false;
    if (!suits_same_worker(&task, &monitor->task) ||
        (slows_later_launches(&monitor->task) && !slows_later_launches(&task)))
        end_worker(monitor, false);
    monitor->task = task;
    const WorkerHealth *health = worker_health(monitor);
    if (health->quarantine[0])
        return FAIL(error, health->quarantine_kind, "not tried, since %s", health->quarantine);
    monitor->state = TASK_STARTING;
    monitor->deadline = clock_now() + start_timeout(task.measure.timeout);
    g_autoptr(json_t) request = task_to_message(&task);
    if (!monitor->worker)
        return (monitor->worker = worker_start(task.backend, request, error));
    g_string_truncate(monitor->worker->log_tail, 0);
    channel_send(&monitor->worker->channel, request, NULL);
    return true;
}

void worker_monitor_begin(WorkerMonitor *monitor, const json_t *message) {
    monitor->member = (int)json_integer_value(json_object_get(message, "member"));
    monitor->is_final = json_is_true(json_object_get(message, "is_final"));
    monitor->host_share = monitor->traffic_rate = (double)NAN;
    *monitor->outcome = (Outcome){0};
    forget_sensors(monitor);
    json_decref(monitor->port_counters);
    monitor->port_counters =
        json_is_true(json_object_get(message, "watches_ports")) ? network_read_counters() : NULL;
    g_autoptr(GError) error = NULL;
    if (!send_task(monitor, message, &error))
        fail(monitor, error_kind(error), error->message);
}

static double traffic_bytes(const WorkerMonitor *monitor) {
    const RelayState *state = monitor->traffic->state;
    return state->is_broken ? 0 : (double)state->answered * (double)state->size;
}

static void proceed(WorkerMonitor *monitor, const json_t *message) {
    if (monitor->state != TASK_WAITING)
        return;
    // Time spent waiting for a slower member is not this one's.
    monitor->deadline += clock_now() - monitor->waiting_since;
    monitor->state = TASK_MEASURING;
    if (monitor->is_last_wait)
        end_cpu_limit(monitor);
    if (monitor->is_last_wait && monitor->pump)
        relay_pump_close(monitor->pump);
    if (!monitor->is_agreeing) {
        monitor->traffic_since = clock_now();
        monitor->traffic_bytes = monitor->traffic ? traffic_bytes(monitor) : 0;
    }
    channel_send(&monitor->worker->channel, message, NULL);
}

void worker_monitor_handle(WorkerMonitor *monitor, const json_t *message) {
    // A worker that is stuck in a collective must be killed. One that is about to report a fault of
    // its own gets the time for that.
    const double grace_seconds = 1;
    if (message_is(message, "proceed"))
        proceed(monitor, message);
    else if (message_is(message, "end") && monitor->state == TASK_MEASURING)
        monitor->deadline = fmin(monitor->deadline, clock_now() + grace_seconds);
    else if (message_is(message, "leave") && monitor->lockstep)
        lockstep_member_release(monitor->lockstep, message,
                                start_timeout(monitor->task.measure.timeout));
}

static void on_waiting(WorkerMonitor *monitor, const json_t *message) {
    monitor->state = TASK_WAITING;
    monitor->waiting_since = clock_now();
    monitor->is_last_wait = json_is_true(json_object_get(message, "is_last"));
    monitor->is_agreeing = json_object_get(message, "agreement") != NULL;
    if (monitor->lockstep)
        monitor->lockstep->barriers++;
    if (task_has_cpu_limit(&monitor->task) && !monitor->cpu_limit && !monitor->is_agreeing)
        monitor->cpu_limit = cpu_limit_start(monitor->worker->pid,
                                             monitor->task.conditions[CONDITION_HOST_SHARE].real,
                                             &monitor->task.placement);
    if (monitor->is_last_wait && monitor->pump)
        relay_pump_expect_end(monitor->pump);
    if (monitor->is_last_wait && monitor->traffic)
        monitor->traffic_rate = (traffic_bytes(monitor) - monitor->traffic_bytes) / 1e9 /
                                (clock_now() - monitor->traffic_since);
}

static void add_transport(WorkerMonitor *monitor, int to_rank, bool is_local) {
    g_autofree char *transport = comm_transport(monitor->comm, to_rank, is_local);
    outcome_add_fact(monitor->outcome, "transport", transport);
    outcome_add_fact(monitor->outcome, "library_version", monitor->comm->mpi_version);
}

// Adds what the rank measured and the worker cannot know: CPU share, traffic rate and transport.
static void add_rank_metrics(WorkerMonitor *monitor) {
    Outcome *outcome = monitor->outcome;
    end_cpu_limit(monitor);
    outcome_add_metric(outcome, "host_share", monitor->host_share, "share");
    if (fabs(monitor->host_share / monitor->task.conditions[CONDITION_HOST_SHARE].real - 1) > 0.1)
        outcome_add_flag(outcome, "share_missed");
    outcome_add_metric(outcome, "network_rate", monitor->traffic_rate, "GB/s");
    if (monitor->pump)
        add_transport(monitor, monitor->route.to_rank, monitor->route.is_local);
    if (lockstep_member_uses_mpi(monitor->lockstep))
        add_transport(monitor, monitor->lockstep->next_rank, monitor->lockstep->is_local);
    if (monitor->traffic && !(monitor->traffic_rate > 0))
        outcome_overrule(outcome, ERROR_SETUP,
                         "no traffic crossed the network while it was sampled");
}

static void on_outcome(WorkerMonitor *monitor, const json_t *message) {
    Outcome *outcome = monitor->outcome;
    g_autoptr(GError) error = NULL;
    if (!outcome_from_message(message, outcome, &error))
        outcome_fail_with(outcome, error);
    if (outcome->status == STATUS_OK)
        add_rank_metrics(monitor);
    if (!status_is_failure(outcome->status)) {
        finish_task(monitor);
        return;
    }
    // A fault can leave the context broken or the memory trampled: the next case starts afresh.
    const WorkerExit end = end_worker(monitor, false);
    if (outcome->status != STATUS_WRONG)
        g_strlcat(outcome->reason, end.stderr_tail, sizeof outcome->reason);
    finish_failed_task(monitor);
}

static void on_worker_message(WorkerMonitor *monitor, json_t *message, json_t **report) {
    if (message_is(message, "started") && monitor->state == TASK_STARTING) {
        monitor->state = TASK_MEASURING;
        worker_health(monitor)->failed_starts = 0;
        // A program's worker enforces the timeout itself, so that it can report the end of the
        // program's output.
        monitor->deadline = clock_now() + task_time_limit(&monitor->task) +
                            (task_is_program(&monitor->task) ? 2 + LAUNCHER_GRACE_SECONDS : 0);
    } else if (message_is(message, "waiting") && monitor->state == TASK_MEASURING) {
        on_waiting(monitor, message);
        *report = json_incref(message);
    } else if (message_is(message, "outcome")) {
        on_outcome(monitor, message);
    } else {
        lose_worker(monitor, ERROR_FAILED, "sent a message that gpuvet does not understand");
    }
}

// Returns the next event other than the sensors' messages, which are only collected.
static ChannelEvent receive_from_worker(WorkerMonitor *monitor, json_t **message) {
    ChannelEvent event = CHANNEL_QUIET;
    while ((event = worker_receive(monitor->worker, message)) == CHANNEL_MESSAGE &&
           message_is(*message, "sensors")) {
        sensor_log_add_message(&monitor->unreported, *message);
        if (monitor->unreported.errors) {
            json_decref(monitor->errors);
            monitor->errors = json_incref(monitor->unreported.errors);
        }
        g_clear_pointer(message, json_decref);
    }
    return event;
}

// The readings of a short case are stored only if something goes wrong.
static bool keeps_sensor_log(const WorkerMonitor *monitor) {
    return task_duration(&monitor->task) > 0 || status_is_failure(monitor->outcome->status) ||
           sensor_log_has_errors(&(SensorLog){.errors = monitor->errors});
}

static bool report_sensors(WorkerMonitor *monitor, json_t **report) {
    const double seconds_between_reports = 1;
    if (sensor_log_is_empty(&monitor->unreported) || !keeps_sensor_log(monitor) ||
        clock_now() - monitor->sensors_reported_at < seconds_between_reports)
        return false;
    monitor->sensors_reported_at = clock_now();
    *report = sensors_message(&monitor->unreported);
    return true;
}

static bool watch_worker(WorkerMonitor *monitor, json_t **report) {
    g_autoptr(json_t) message = NULL;
    const ChannelEvent event = receive_from_worker(monitor, &message);
    if (event == CHANNEL_QUIET) {
        if (monitor->state == TASK_WAITING || clock_now() < monitor->deadline)
            return report_sensors(monitor, report);
        const double limit = monitor->task.measure.timeout;
        g_autofree char *or_partner =
            g_strdup_printf(", or its partner held it up (%s in %s)", monitor->task.partner,
                            monitor->task.partner_host);
        g_autofree char *what =
            monitor->state == TASK_STARTING
                ? g_strdup_printf("did not open the device in %s",
                                  format_time(start_timeout(limit)).text)
                : g_strdup_printf("did not finish in %s (measure.timeout)%s",
                                  format_time(limit).text, monitor->pump ? or_partner : "");
        const bool may_be_held_up = monitor->lockstep && monitor->state != TASK_STARTING;
        lose_worker(monitor, may_be_held_up ? ERROR_GROUP_TIMEOUT : ERROR_TIMEOUT, what);
    } else if (event == CHANNEL_CLOSED) {
        lose_worker(monitor, ERROR_CRASHED, NULL);
    } else {
        on_worker_message(monitor, message, report);
    }
    return true;
}

bool worker_monitor_step(WorkerMonitor *monitor, json_t **report) {
    LockstepMember *lockstep = monitor->lockstep;
    if (lockstep)
        lockstep_member_step(lockstep);
    const bool is_held = lockstep ? !lockstep_member_has_left(lockstep)
                                  : monitor->pump && relay_pump_step(monitor->pump);
    if (monitor->state == TASK_REPORTING && lockstep && lockstep->state == LOCKSTEP_RUNNING) {
        *report = lockstep_member_leave(lockstep, &monitor->task, monitor->outcome);
    } else if (monitor->state == TASK_REPORTING && !is_held) {
        g_clear_pointer(&monitor->lockstep, lockstep_member_free);
        g_clear_pointer(&monitor->pump, relay_pump_free);
        if (monitor->is_final)
            end_worker(monitor, false);
        monitor->state = TASK_IDLE;
        *report = outcome_to_message(monitor->outcome);
        if (keeps_sensor_log(monitor))
            sensor_log_move_to_message(&monitor->unreported, *report);
        if (monitor->port_counters)
            json_put(*report, "port_counts", network_counters_since(monitor->port_counters));
    } else if (monitor->state == TASK_IDLE || monitor->state == TASK_REPORTING ||
               !watch_worker(monitor, report)) {
        return false;
    }
    json_put(*report, "member", json_integer(monitor->member));
    return true;
}
