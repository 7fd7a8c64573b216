#include "run/heartbeat.h"

#include "base/clock.h"
#include "base/interrupt.h"

void roll_call_init(RollCall *roll, Agent *agent) {
    const size_t ranks = (size_t)agent->comm->size;
    *roll = (RollCall){agent, g_new0(double, ranks), g_new0(bool, ranks), clock_now()};
}

void roll_call_clear(RollCall *roll) {
    g_free(roll->deadlines);
    g_free(roll->is_silent);
}

void roll_call_expect(RollCall *roll, int rank, double seconds) {
    // The coordinator's own agent cannot fall silent without it.
    roll->deadlines[rank] = rank == COORDINATOR_RANK ? 0 : clock_now() + seconds;
}

// The first rank whose time is up, or -1.
static int find_silent(RollCall *roll) {
    const double now = clock_now(), since = now - roll->checked_at;
    if (since < 0.05)
        return -1;
    roll->checked_at = now;
    Comm *comm = roll->agent->comm;
    if (comm->size > WATCHING_RANK && now - roll->beat_at > heartbeat_seconds() &&
        !roll->agent->is_finished && !roll->is_silent[WATCHING_RANK]) {
        roll->beat_at = now;
        comm_send(comm, WATCHING_RANK, TO_AGENT, message_new("alive"));
    }
    for (int rank = 0; rank < comm->size; rank++) {
        // Time in which the coordinator did not listen, as in a suspended job, counts against
        // nobody.
        if (roll->deadlines[rank] > 0 && since > 1)
            roll->deadlines[rank] += since;
        if (roll->deadlines[rank] > 0 && roll->deadlines[rank] < now && since <= 1)
            return rank;
    }
    return -1;
}

static json_t *poll_ranks(RollCall *roll, int *sender) {
    Agent *agent = roll->agent;
    const bool stepped = agent_step(agent);
    json_t *message = comm_receive(agent->comm, TO_COORDINATOR, sender);
    if (!message && !stepped)
        agent_rest(agent);
    return message;
}

json_t *roll_call_await(RollCall *roll, int *sender) {
    for (;;) {
        if ((*sender = find_silent(roll)) >= 0) {
            roll->deadlines[*sender] = 0;
            roll->is_silent[*sender] = true;
            return message_new("silent");
        }
        g_autoptr(json_t) message = poll_ranks(roll, sender);
        if (!message || roll->is_silent[*sender])
            continue;
        if (message_is(message, "alive")) {
            roll_call_expect(roll, *sender, patience_seconds());
            continue;
        }
        roll->agent->last_activity = clock_now();
        roll->deadlines[*sender] = 0;
        roll->is_interrupted |= message_is(message, "interrupted");
        return roll->is_interrupted ? NULL : g_steal_pointer(&message);
    }
}

bool roll_call_dismiss(RollCall *roll, ExitStatus status) {
    Comm *comm = roll->agent->comm;
    int left = 0;
    for (int rank = 0; rank < comm->size; rank++) {
        comm_send(comm, rank, TO_AGENT,
                  json_pack("{ss si}", "type", "finish", "status", (int)status));
        left += !roll->is_silent[rank];
    }
    const bool all_answer = left == comm->size;
    // Each rank's last message is its bye, so that none is left in flight when MPI ends.
    const double start = clock_now();
    for (int sender = 0; left > 0;) {
        g_autoptr(json_t) message = poll_ranks(roll, &sender);
        left -= message_is(message, "bye") && !roll->is_silent[sender];
        if (!message && roll->agent->is_finished &&
            clock_now() - start > (interrupt_pending() ? 1.2 : patience_seconds()))
            return false;
    }
    return all_answer;
}
