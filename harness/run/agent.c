#include "run/agent.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "run/discovery.h"
#include "run/rank_info.h"
#include "topology/discover.h"

#include <sched.h>

double heartbeat_seconds(void) {
    return patience_seconds() / 10;
}

static void tell(Agent *agent, json_t *message) {
    agent->spoke_at = clock_now();
    comm_send(agent->comm, COORDINATOR_RANK, TO_COORDINATOR, message);
}

static Attendant *attendant_at(const Agent *agent, guint position) {
    return g_ptr_array_index(agent->attendants, position);
}

void agent_start(Agent *agent, Comm *comm) {
    *agent = (Agent){.comm = comm,
                     .attendants = g_ptr_array_new(),
                     .records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .last_activity = clock_now()};
    tell(agent, hello_message(comm->machine));
}

// All are told first: workers then exit side by side, and a ring of couriers can close.
static void dismiss_all_but(Agent *agent, const Attendant *kept) {
    for (guint i = 0; i < agent->attendants->len; i++) {
        const Attendant *attendant = attendant_at(agent, i);
        if (attendant != kept && attendant->worker)
            worker_hang_up(attendant->worker);
        if (attendant != kept && attendant->courier)
            courier_close(attendant->courier);
    }
    for (guint i = agent->attendants->len; i-- > 0;)
        if (attendant_at(agent, i) != kept)
            attendant_free(g_ptr_array_remove_index(agent->attendants, i));
}

void agent_clear(Agent *agent) {
    dismiss_all_but(agent, NULL);
    g_ptr_array_unref(agent->attendants);
    g_hash_table_unref(agent->records);
}

// Workers wait for a group's next case. Otherwise there is one, as an idle context holds memory.
static void begin_task(Agent *agent, const json_t *message) {
    const char *device = json_text_at(json_object_get(message, "device"), "id");
    Attendant *attendant = NULL;
    for (guint i = 0; i < agent->attendants->len; i++)
        if (g_str_equal(attendant_at(agent, i)->task.device.id, device))
            attendant = attendant_at(agent, i);
    if (!attendant)
        g_ptr_array_add(agent->attendants, attendant = attendant_new(agent->comm, agent->records));
    if (!json_is_true(json_object_get(message, "together")))
        dismiss_all_but(agent, attendant);
    attendant_begin(attendant, message);
}

static void look_around(Agent *agent, const json_t *message) {
    agent->discovery_timeout = json_number_value(json_object_get(message, "timeout"));
    g_autoptr(Survey) survey = survey_take(agent->discovery_timeout);
    g_autoptr(Topology) topology =
        json_is_true(json_object_get(message, "topology")) ? topology_discover(NULL) : NULL;
    json_t *answer = interrupt_pending() ? message_new("interrupted") : survey_to_message(survey);
    if (topology)
        put(answer, "topology", topology_to_json(topology));
    tell(agent, answer);
}

// Its relay has no worker, and never stops asking. The node's other ranks read its count of swaps.
static void start_traffic(Agent *agent, const json_t *message) {
    Route route = {0};
    g_autoptr(GError) error = NULL;
    fields_from_json(route_fields, json_object_get(message, "route"), &route, NULL);
    Relay *relay = relay_create(route.size, 0, 0, &error);
    if (relay)
        relay->state->asked = UINT64_MAX;
    tell(agent, json_pack("{ss ss}", "type", "traffic", relay ? "relay" : "problem",
                          relay ? relay->path : error->message));
    agent->traffic = courier_start(agent->comm, route, relay);
}

static void obey(Agent *agent, const json_t *message) {
    if (message_is(message, "discover")) {
        look_around(agent, message);
    } else if (message_is(message, "measure")) {
        begin_task(agent, message);
    } else if (message_is(message, "proceed")) {
        for (guint i = 0; i < agent->attendants->len; i++)
            if (attendant_at(agent, i)->seat ==
                json_integer_value(json_object_get(message, "seat")))
                attendant_proceed(attendant_at(agent, i), message);
    } else if (message_is(message, "traffic")) {
        start_traffic(agent, message);
    } else if (message_is(message, "quiet")) {
        courier_close(agent->traffic);
        agent->is_quieting = true;
    } else if (message_is(message, "finish")) {
        if (agent->traffic)
            courier_close(agent->traffic);
        dismiss_all_but(agent, NULL);
        g_clear_pointer(&agent->traffic, courier_free);
        agent->status = (ExitStatus)json_integer_value(json_object_get(message, "status"));
        agent->is_finished = true;
        tell(agent, message_new("bye"));
    }
}

static bool is_busy(const Agent *agent) {
    bool has_task = false;
    for (guint i = 0; i < agent->attendants->len; i++)
        has_task |= attendant_at(agent, i)->state != TASK_IDLE;
    return has_task && !agent->told_of_interrupt;
}

static bool tend(Agent *agent) {
    bool stepped = false;
    if (agent->traffic && !courier_step(agent->traffic) && agent->is_quieting) {
        g_clear_pointer(&agent->traffic, courier_free);
        agent->is_quieting = false;
        tell(agent, message_new("quiet"));
    }
    for (guint i = 0; i < agent->attendants->len; i++) {
        json_t *report = NULL;
        stepped |= attendant_step(attendant_at(agent, i), &report);
        if (report)
            tell(agent, report);
    }
    return stepped;
}

bool agent_step(Agent *agent) {
    if (agent->is_finished)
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
    else if (agent->told_of_interrupt || !tend(agent))
        return false;
    agent->last_activity = clock_now();
    return true;
}

void agent_rest(const Agent *agent) {
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    bool is_carrying = agent->traffic != NULL;
    for (guint i = 0; !agent->told_of_interrupt && i < agent->attendants->len; i++) {
        const Attendant *attendant = attendant_at(agent, i);
        is_carrying |= attendant->courier != NULL;
        if (attendant->state != TASK_IDLE && attendant->worker)
            g_ptr_array_add(workers, attendant->worker);
    }
    const double quiet = clock_now() - agent->last_activity;
    if (is_carrying)
        sched_yield();
    else
        workers_await((WorkerProcess *const *)workers->pdata, workers->len,
                      CLAMP(quiet / 10, 50e-6, 10e-3));
}
