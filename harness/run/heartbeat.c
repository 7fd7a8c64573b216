#include "run/heartbeat.h"

#include "base/clock.h"
#include "base/interrupt.h"

void heartbeat_init(Heartbeat *heartbeat, Agent *agent) {
    const size_t ranks = (size_t)agent->comm->size;
    *heartbeat = (Heartbeat){agent, g_new0(double, ranks), g_new0(bool, ranks), clock_now()};
}

void heartbeat_clear(Heartbeat *heartbeat) {
    g_free(heartbeat->deadlines);
    g_free(heartbeat->is_silent);
}

void heartbeat_arm(Heartbeat *heartbeat, int rank, double seconds) {
    // Rank 0's agent runs in the coordinator's own process, so it needs no deadline.
    heartbeat->deadlines[rank] = rank == COORDINATOR_RANK ? 0 : clock_now() + seconds;
}

// Returns the first rank whose deadline has passed, or -1.
static int find_silent(Heartbeat *heartbeat) {
    const double now = clock_now(), since = now - heartbeat->checked_at;
    if (since < 0.05)
        return -1;
    heartbeat->checked_at = now;
    Comm *comm = heartbeat->agent->comm;
    if (comm->size > WATCHING_RANK && now - heartbeat->last_beat_at > heartbeat_seconds() &&
        !heartbeat->agent->is_finished && !heartbeat->is_silent[WATCHING_RANK]) {
        heartbeat->last_beat_at = now;
        comm_send(comm, WATCHING_RANK, TO_AGENT, message_new("alive"));
    }
    for (int rank = 0; rank < comm->size; rank++) {
        // Time in which the coordinator did not listen, as in a suspended job, counts against
        // nobody.
        if (heartbeat->deadlines[rank] > 0 && since > 1)
            heartbeat->deadlines[rank] += since;
        if (heartbeat->deadlines[rank] > 0 && heartbeat->deadlines[rank] < now && since <= 1)
            return rank;
    }
    return -1;
}

static json_t *poll_ranks(Heartbeat *heartbeat, int *sender) {
    Agent *agent = heartbeat->agent;
    const bool stepped = agent_step(agent);
    json_t *message = comm_receive(agent->comm, TO_COORDINATOR, sender);
    if (!message && !stepped)
        agent_idle(agent);
    return message;
}

json_t *heartbeat_receive(Heartbeat *heartbeat, int *sender) {
    for (;;) {
        if ((*sender = find_silent(heartbeat)) >= 0) {
            heartbeat->deadlines[*sender] = 0;
            heartbeat->is_silent[*sender] = true;
            return message_new("silent");
        }
        g_autoptr(json_t) message = poll_ranks(heartbeat, sender);
        if (!message || heartbeat->is_silent[*sender])
            continue;
        if (message_is(message, "alive")) {
            heartbeat_arm(heartbeat, *sender, peer_timeout_seconds());
            continue;
        }
        heartbeat->agent->last_activity = clock_now();
        heartbeat->deadlines[*sender] = 0;
        heartbeat->is_interrupted |= message_is(message, "interrupted");
        return heartbeat->is_interrupted ? NULL : g_steal_pointer(&message);
    }
}

bool heartbeat_shutdown(Heartbeat *heartbeat, ExitStatus status) {
    Comm *comm = heartbeat->agent->comm;
    int left = 0;
    for (int rank = 0; rank < comm->size; rank++) {
        comm_send(comm, rank, TO_AGENT,
                  json_pack("{ss si}", "type", "finish", "status", (int)status));
        left += !heartbeat->is_silent[rank];
    }
    const bool all_answer = left == comm->size;
    // Each rank's last message is its bye, so that none is left in flight when MPI ends.
    const double start = clock_now();
    for (int sender = 0; left > 0;) {
        g_autoptr(json_t) message = poll_ranks(heartbeat, &sender);
        left -= message_is(message, "bye") && !heartbeat->is_silent[sender];
        if (!message && heartbeat->agent->is_finished &&
            clock_now() - start > (interrupt_pending() ? 1.2 : peer_timeout_seconds()))
            return false;
    }
    return all_answer;
}
