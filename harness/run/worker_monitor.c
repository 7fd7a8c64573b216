#include "run/worker_monitor.h"

#include "base/clock.h"
#include "base/text.h"

#include <math.h>

enum { MAX_FAILED_STARTS = 3 };

typedef struct {
    int failed_starts;     // in a row
    char quarantine[1024]; // why there will be no further worker, or empty
} TrackRecord;

// That of the latest task's device and back end.
static TrackRecord *track_record(const Attendant *attendant) {
    g_autofree char *key =
        g_strconcat(backend_names[attendant->task.backend], attendant->task.device.id, NULL);
    TrackRecord *record = g_hash_table_lookup(attendant->records, key);
    if (!record)
        g_hash_table_insert(attendant->records, g_steal_pointer(&key),
                            record = g_new0(TrackRecord, 1));
    return record;
}

double start_timeout(double case_timeout) {
    return fmax(case_timeout, 10);
}

Attendant *attendant_new(Comm *comm, GHashTable *records) {
    Attendant *attendant = g_new(Attendant, 1);
    *attendant = (Attendant){.comm = comm, .records = records, .outcome = g_new0(Outcome, 1)};
    return attendant;
}

static void end_throttle(Attendant *attendant) {
    if (attendant->throttle)
        attendant->host_share = throttle_end(g_steal_pointer(&attendant->throttle));
}

static WorkerEnd end_worker(Attendant *attendant, bool at_once) {
    end_throttle(attendant);
    // A program's worker is never in a driver, and first ends all that the program has started.
    const bool is_abrupt = at_once && attendant->worker && !task_is_program(&attendant->task);
    const WorkerEnd end =
        attendant->worker ? worker_end(attendant->worker, is_abrupt) : (WorkerEnd){0};
    attendant->worker = NULL;
    if (end.stuck)
        SET_TEXT(track_record(attendant)->quarantine,
                 "an earlier worker is stuck in the driver and cannot be killed");
    return end;
}

void attendant_free(Attendant *attendant) {
    end_worker(attendant, attendant->state != TASK_IDLE);
    g_clear_pointer(&attendant->courier, courier_free);
    g_clear_pointer(&attendant->traffic, relay_close);
    g_free(attendant->outcome);
    g_free(attendant);
}

// The outcome is in, and the others are to wait for this member no longer.
static void conclude(Attendant *attendant) {
    end_throttle(attendant);
    g_clear_pointer(&attendant->traffic, relay_close);
    if (attendant->courier)
        courier_close(attendant->courier);
    attendant->state = TASK_REPORTING;
}

static void conclude_failure(Attendant *attendant) {
    TrackRecord *record = track_record(attendant);
    if (attendant->state == TASK_STARTING && ++record->failed_starts == MAX_FAILED_STARTS)
        FORMAT_TEXT(record->quarantine, "%d workers in a row failed to start: %s",
                    MAX_FAILED_STARTS, attendant->outcome->reason);
    conclude(attendant);
}

static void fail(Attendant *attendant, Status status, const char *reason) {
    outcome_fail(attendant->outcome, status, reason);
    conclude_failure(attendant);
}

// Without `what`, the worker has gone of itself, and its end tells why.
static void lose_worker(Attendant *attendant, Status status, const char *what) {
    const WorkerEnd end = end_worker(attendant, what != NULL);
    g_autofree char *reason =
        g_strconcat("the worker ", what ? what : end.how, end.last_words, NULL);
    fail(attendant, status, reason);
}

static bool slows_later_launches(const Task *task) {
    return task->benchmark &&
           task->benchmark->work(task->params, &task->device).slows_later_launches;
}

// A driver keeps staging memory from its start, and a card in exclusive mode takes one context.
static bool suits_same_worker(const Task *a, const Task *b) {
    return a->backend == b->backend && g_str_equal(a->device.id, b->device.id) &&
           g_str_equal(a->peer.id, b->peer.id) && task_is_program(a) == task_is_program(b) &&
           value_equal(&a->conditions[CONDITION_SM_SHARE], &b->conditions[CONDITION_SM_SHARE]) &&
           g_str_equal(a->placement.memory_nodes, b->placement.memory_nodes);
}

static bool start_courier(Attendant *attendant, const json_t *described, Task *task,
                          GError **error) {
    Route route = {0};
    if (!fields_from_json(route_fields, described, &route, error))
        return false;
    Relay *relay = relay_create(route.size, (uint64_t)route.own, (uint64_t)route.sender, error);
    attendant->courier = courier_start(attendant->comm, route, relay);
    attendant->route = route;
    SET_TEXT(task->relay, relay ? relay->path : "");
    return relay != NULL;
}

static bool hand_over(Attendant *attendant, const json_t *message, GError **error) {
    const json_t *route = json_object_get(message, "route");
    const char *traffic = json_text_at(message, "traffic");
    Task task;
    if (!task_from_message(message, &task, error) ||
        (route && !start_courier(attendant, route, &task, error)) ||
        (traffic[0] && !(attendant->traffic = relay_open(traffic, error))))
        return false;
    if (!suits_same_worker(&task, &attendant->task) ||
        (slows_later_launches(&attendant->task) && !slows_later_launches(&task)))
        end_worker(attendant, false);
    attendant->task = task;
    const char *quarantine = track_record(attendant)->quarantine;
    if (quarantine[0])
        return FAIL(error, ERROR_FAILED, "not tried, since %s", quarantine);
    attendant->state = TASK_STARTING;
    attendant->deadline = clock_now() + start_timeout(task.measure.timeout);
    g_autoptr(json_t) request = task_to_message(&task);
    if (!attendant->worker)
        return (attendant->worker = worker_start(task.backend, request, error));
    g_string_truncate(attendant->worker->log_tail, 0);
    channel_send(&attendant->worker->channel, request, NULL);
    return true;
}

void attendant_begin(Attendant *attendant, const json_t *message) {
    attendant->seat = (int)json_integer_value(json_object_get(message, "seat"));
    attendant->is_final = json_is_true(json_object_get(message, "is_final"));
    attendant->host_share = attendant->traffic_rate = (double)NAN;
    *attendant->outcome = (Outcome){0};
    g_autoptr(GError) error = NULL;
    if (!hand_over(attendant, message, &error))
        fail(attendant, STATUS_ERROR, error->message);
}

static double traffic_bytes(const Attendant *attendant) {
    const RelayState *state = attendant->traffic->state;
    return state->is_broken ? 0 : (double)state->answered * (double)state->size;
}

void attendant_proceed(Attendant *attendant, const json_t *message) {
    if (attendant->state != TASK_WAITING)
        return;
    // Time spent waiting for a slower member is not this one's.
    attendant->deadline += clock_now() - attendant->waiting_since;
    attendant->state = TASK_MEASURING;
    if (attendant->is_last_wait)
        end_throttle(attendant);
    if (attendant->is_last_wait && attendant->courier)
        courier_close(attendant->courier);
    attendant->traffic_since = clock_now();
    attendant->traffic_bytes = attendant->traffic ? traffic_bytes(attendant) : 0;
    channel_send(&attendant->worker->channel, message, NULL);
}

static void on_waiting(Attendant *attendant, const json_t *message) {
    attendant->state = TASK_WAITING;
    attendant->waiting_since = clock_now();
    attendant->is_last_wait = json_is_true(json_object_get(message, "is_last"));
    if (task_is_throttled(&attendant->task) && !attendant->throttle)
        attendant->throttle = throttle_start(attendant->worker->pid,
                                             attendant->task.conditions[CONDITION_HOST_SHARE].real,
                                             &attendant->task.placement);
    if (attendant->is_last_wait && attendant->courier)
        courier_expect_end(attendant->courier);
    if (attendant->is_last_wait && attendant->traffic)
        attendant->traffic_rate = (traffic_bytes(attendant) - attendant->traffic_bytes) / 1e9 /
                                  (clock_now() - attendant->traffic_since);
}

// What the rank did for the case, and the worker cannot know.
static void add_own_findings(Attendant *attendant) {
    Outcome *outcome = attendant->outcome;
    end_throttle(attendant);
    outcome_add_metric(outcome, "host_share", attendant->host_share, "share");
    if (fabs(attendant->host_share / attendant->task.conditions[CONDITION_HOST_SHARE].real - 1) >
        0.1)
        outcome_add_flag(outcome, "share_missed");
    outcome_add_metric(outcome, "network_rate", attendant->traffic_rate, "GB/s");
    if (attendant->task.relay[0]) {
        g_autofree char *transport =
            comm_transport(attendant->comm, attendant->route.to_rank, attendant->route.is_local);
        outcome_add_fact(outcome, "transport", transport);
    }
    if (attendant->traffic && !(attendant->traffic_rate > 0))
        outcome_fail(outcome, STATUS_ERROR, "no traffic crossed the network while it was sampled");
}

static void on_outcome(Attendant *attendant, const json_t *message) {
    Outcome *outcome = attendant->outcome;
    g_autoptr(GError) error = NULL;
    if (!outcome_from_message(message, outcome, &error))
        outcome_fail_with(outcome, error);
    if (outcome->status == STATUS_OK)
        add_own_findings(attendant);
    if (!status_is_failure(outcome->status)) {
        conclude(attendant);
        return;
    }
    // A fault can leave the context broken or the memory trampled: the next case starts afresh.
    const WorkerEnd end = end_worker(attendant, false);
    if (outcome->status != STATUS_WRONG)
        g_strlcat(outcome->reason, end.last_words, sizeof outcome->reason);
    conclude_failure(attendant);
}

static void on_worker_message(Attendant *attendant, json_t *message, json_t **report) {
    if (message_is(message, "started") && attendant->state == TASK_STARTING) {
        attendant->state = TASK_MEASURING;
        track_record(attendant)->failed_starts = 0;
        // A program's worker keeps the time itself, so as to tell how the output ended.
        attendant->deadline = clock_now() + task_time_limit(&attendant->task) +
                              (task_is_program(&attendant->task) ? 5 : 0);
    } else if (message_is(message, "waiting") && attendant->state == TASK_MEASURING) {
        on_waiting(attendant, message);
        *report = json_incref(message);
    } else if (message_is(message, "outcome")) {
        on_outcome(attendant, message);
    } else {
        lose_worker(attendant, STATUS_ERROR, "sent a message that gpuvet does not understand");
    }
}

static bool watch_worker(Attendant *attendant, json_t **report) {
    g_autoptr(json_t) message = NULL;
    const ChannelEvent event = worker_receive(attendant->worker, &message);
    if (event == CHANNEL_QUIET) {
        if (attendant->state == TASK_WAITING || clock_now() < attendant->deadline)
            return false;
        const double limit = attendant->task.measure.timeout;
        g_autofree char *what =
            attendant->state == TASK_STARTING
                ? g_strdup_printf("did not open the device in %s",
                                  format_time(start_timeout(limit)).text)
                : g_strdup_printf("did not finish in %s (measure.timeout)%s",
                                  format_time(limit).text,
                                  attendant->courier ? ", or its partner held it up" : "");
        lose_worker(attendant, STATUS_TIMEOUT, what);
    } else if (event == CHANNEL_CLOSED) {
        lose_worker(attendant, STATUS_CRASHED, NULL);
    } else {
        on_worker_message(attendant, message, report);
    }
    return true;
}

bool attendant_step(Attendant *attendant, json_t **report) {
    const bool is_carrying = attendant->courier && courier_step(attendant->courier);
    if (attendant->state == TASK_REPORTING && !is_carrying) {
        g_clear_pointer(&attendant->courier, courier_free);
        if (attendant->is_final)
            end_worker(attendant, false);
        attendant->state = TASK_IDLE;
        *report = outcome_to_message(attendant->outcome);
    } else if (attendant->state == TASK_IDLE || attendant->state == TASK_REPORTING ||
               !watch_worker(attendant, report)) {
        return false;
    }
    put(*report, "seat", json_integer(attendant->seat));
    return true;
}
