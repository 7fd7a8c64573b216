#include "run/agent.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "run/host.h"
#include "run/survey.h"

#include <math.h>

enum { MAX_FAILED_STARTS = 3 };

typedef struct {
    int failed_starts;     // in a row
    char quarantine[1024]; // why there will be no further worker, or empty
} TrackRecord;

// That of the latest task's device and back end.
static TrackRecord *track_record(const Agent *agent) {
    g_autofree char *key =
        g_strconcat(backend_names[agent->task.backend], agent->task.device.id, NULL);
    TrackRecord *record = g_hash_table_lookup(agent->records, key);
    if (!record)
        g_hash_table_insert(agent->records, g_steal_pointer(&key), record = g_new0(TrackRecord, 1));
    return record;
}

double start_timeout(double case_timeout) {
    return fmax(case_timeout, 10);
}

double heartbeat_seconds(void) {
    return patience_seconds() / 10;
}

static void tell(Agent *agent, json_t *message) {
    agent->spoke_at = clock_now();
    comm_send(agent->comm, COORDINATOR_RANK, TO_COORDINATOR, message);
}

void agent_start(Agent *agent, Comm *comm) {
    *agent = (Agent){.comm = comm,
                     .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .last_activity = clock_now()};
    tell(agent, hello_message(comm->machine));
}

static WorkerEnd end_worker(Agent *agent, bool at_once) {
    const WorkerEnd end = agent->worker ? worker_end(agent->worker, at_once) : (WorkerEnd){0};
    agent->worker = NULL;
    if (end.stuck)
        SET_TEXT(track_record(agent)->quarantine,
                 "an earlier worker is stuck in the driver and cannot be killed");
    return end;
}

void agent_clear(Agent *agent) {
    end_worker(agent, true);
    g_hash_table_unref(agent->records);
}

static void report_failure(Agent *agent, Status status, const char *reason) {
    TrackRecord *record = track_record(agent);
    if (agent->state == AGENT_STARTING && ++record->failed_starts == MAX_FAILED_STARTS)
        FORMAT_TEXT(record->quarantine, "%d workers in a row failed to start: %s",
                    MAX_FAILED_STARTS, reason);
    Outcome outcome = {0};
    outcome_fail(&outcome, status, reason);
    agent->state = AGENT_IDLE;
    tell(agent, outcome_to_message(&outcome));
}

// Without `what`, the worker has gone of itself, and its end tells why.
static void lose_worker(Agent *agent, Status status, const char *what) {
    const WorkerEnd end = end_worker(agent, what != NULL);
    g_autofree char *reason =
        g_strconcat("the worker ", what ? what : end.how, end.last_words, NULL);
    report_failure(agent, status, reason);
}

static void begin_task(Agent *agent, const json_t *message) {
    g_autoptr(GError) error = NULL;
    Task task;
    if (!task_from_message(message, &task, &error)) {
        report_failure(agent, STATUS_ERROR, error->message);
        return;
    }
    // One worker at a time: a card in exclusive mode takes only one context.
    if (!g_str_equal(task.device.id, agent->task.device.id) || task.backend != agent->task.backend)
        end_worker(agent, false);
    agent->task = task;
    const char *quarantine = track_record(agent)->quarantine;
    if (quarantine[0]) {
        g_autofree char *reason = g_strconcat("not tried, since ", quarantine, NULL);
        report_failure(agent, STATUS_ERROR, reason);
        return;
    }
    agent->state = AGENT_STARTING;
    agent->deadline = clock_now() + start_timeout(task.measure.timeout);
    if (agent->worker) {
        g_string_truncate(agent->worker->log_tail, 0);
        channel_send(&agent->worker->channel, message, NULL);
    } else if (!(agent->worker = worker_start(task.backend, message, &error))) {
        report_failure(agent, STATUS_ERROR, error->message);
    }
}

static void obey(Agent *agent, const json_t *message) {
    if (message_is(message, "discover")) {
        agent->discovery_timeout = json_number_value(json_object_get(message, "timeout"));
        g_autoptr(Survey) survey = survey_take(agent->discovery_timeout);
        tell(agent, interrupt_pending() ? message_new("interrupted") : survey_to_message(survey));
    } else if (message_is(message, "measure")) {
        begin_task(agent, message);
    } else if (message_is(message, "proceed") && agent->state == AGENT_WAITING) {
        // Time spent waiting for a slower member is not this one's.
        agent->deadline += clock_now() - agent->waiting_since;
        agent->state = AGENT_MEASURING;
        channel_send(&agent->worker->channel, message, NULL);
    } else if (message_is(message, "finish")) {
        end_worker(agent, agent->state != AGENT_IDLE);
        agent->status = (ExitStatus)json_integer_value(json_object_get(message, "status"));
        agent->state = AGENT_FINISHED;
        tell(agent, message_new("bye"));
    }
}

static void on_outcome(Agent *agent, json_t *message) {
    Outcome outcome;
    g_autoptr(GError) error = NULL;
    if (!outcome_from_message(message, &outcome, &error))
        outcome_fail_with(&outcome, error);
    if (!status_is_failure(outcome.status)) {
        agent->state = AGENT_IDLE;
        tell(agent, json_incref(message));
        return;
    }
    // A fault can leave the context broken or the memory trampled: the next case starts afresh.
    const WorkerEnd end = end_worker(agent, false);
    g_autofree char *reason =
        g_strconcat(outcome.reason, outcome.status == STATUS_WRONG ? "" : end.last_words, NULL);
    report_failure(agent, outcome.status, reason);
}

static void on_worker_message(Agent *agent, json_t *message) {
    if (message_is(message, "started") && agent->state == AGENT_STARTING) {
        agent->state = AGENT_MEASURING;
        track_record(agent)->failed_starts = 0;
        agent->deadline = clock_now() + agent->task.measure.timeout;
    } else if (message_is(message, "waiting") && agent->state == AGENT_MEASURING) {
        agent->state = AGENT_WAITING;
        agent->waiting_since = clock_now();
        tell(agent, json_incref(message));
    } else if (message_is(message, "outcome")) {
        on_outcome(agent, message);
    } else {
        lose_worker(agent, STATUS_ERROR, "sent a message that gpuvet does not understand");
    }
}

static bool watch_worker(Agent *agent) {
    g_autoptr(json_t) message = NULL;
    const ChannelEvent event = worker_receive(agent->worker, &message);
    if (event == CHANNEL_QUIET) {
        if (agent->state == AGENT_WAITING || clock_now() < agent->deadline)
            return false;
        const double limit = agent->task.measure.timeout;
        g_autofree char *what = agent->state == AGENT_STARTING
                                    ? g_strdup_printf("did not open the device in %s",
                                                      format_time(start_timeout(limit)).text)
                                    : g_strdup_printf("did not finish in %s (measure.timeout)",
                                                      format_time(limit).text);
        lose_worker(agent, STATUS_TIMEOUT, what);
    } else if (event == CHANNEL_CLOSED) {
        lose_worker(agent, STATUS_CRASHED, NULL);
    } else {
        on_worker_message(agent, message);
    }
    return true;
}

static bool is_busy(const Agent *agent) {
    return agent->state != AGENT_IDLE && agent->state != AGENT_FINISHED &&
           !agent->told_of_interrupt;
}

bool agent_step(Agent *agent) {
    if (agent->state == AGENT_FINISHED)
        return false;
    // First of all, since a scheduler's signal also kills the worker, which is then no crash.
    if (!agent->told_of_interrupt && interrupt_pending()) {
        agent->told_of_interrupt = true;
        tell(agent, message_new("interrupted"));
    }
    if (is_busy(agent) && clock_now() - agent->spoke_at > heartbeat_seconds())
        tell(agent, message_new("alive"));
    int sender = 0;
    g_autoptr(json_t) message = comm_receive(agent->comm, TO_AGENT, &sender);
    agent->heard_at = message ? clock_now() : agent->heard_at;
    if (message_is(message, "alive"))
        return true;
    if (message)
        obey(agent, message);
    else if (!is_busy(agent) || !watch_worker(agent))
        return false;
    agent->last_activity = clock_now();
    return true;
}

void agent_rest(const Agent *agent) {
    const double quiet = clock_now() - agent->last_activity;
    worker_await(is_busy(agent) ? agent->worker : NULL, CLAMP(quiet / 10, 50e-6, 10e-3));
}
