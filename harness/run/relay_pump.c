#include "run/relay_pump.h"

#include "base/clock.h"

#include <sched.h>

const Field route_fields[] = {FIELD(Route, to_rank),
                              FIELD(Route, from_rank),
                              FIELD(Route, own),
                              FIELD(Route, sender),
                              FIELD(Route, size),
                              FIELD(Route, is_local),
                              {0}};

// An END message holds the number of DATA messages that were sent.
typedef enum { DATA, END } MessageKind;

struct RelayPump {
    Comm *comm;
    Route route;
    Relay *relay;
    char *discard_buffer;
    CommRequest *outgoing[2], *incoming[2]; // by MessageKind; NULL if none is in progress
    uint64_t sent, received, to_receive;
    bool expects_end, is_closing;
};

static void post_send(RelayPump *pump, MessageKind kind, const void *bytes, size_t size) {
    pump->outgoing[kind] = comm_post_send(pump->comm, pump->route.to_rank,
                                          2 * pump->route.own + (int)kind, bytes, size);
}

static void post_receive(RelayPump *pump, MessageKind kind, void *bytes, size_t size) {
    pump->incoming[kind] = comm_post_receive(pump->comm, pump->route.from_rank,
                                             2 * pump->route.sender + (int)kind, bytes, size);
}

RelayPump *relay_pump_start(Comm *comm, Route route, Relay *relay) {
    RelayPump *pump = g_new(RelayPump, 1);
    *pump = (RelayPump){comm, route, relay};
    post_receive(pump, END, &pump->to_receive, sizeof pump->to_receive);
    if (!relay)
        relay_pump_close(pump);
    return pump;
}

void relay_pump_expect_end(RelayPump *pump) {
    pump->expects_end = true;
}

void relay_pump_close(RelayPump *pump) {
    if (pump->is_closing)
        return;
    pump->is_closing = true;
    post_send(pump, END, &pump->sent, sizeof pump->sent);
    if (pump->relay) {
        pump->relay->state->is_broken = !pump->expects_end;
        pump->relay->state->answered = UINT64_MAX;
    }
}

static void exchange_next(RelayPump *pump) {
    RelayState *state = pump->relay->state;
    if (pump->outgoing[DATA] || pump->incoming[DATA])
        return;
    state->answered = pump->sent;
    if (state->asked == pump->sent)
        return;
    // The send comes first. Otherwise a partner that is ahead starts to send at once, and over TCP
    // its answer to this rank's request waits behind that data, so that the directions take turns.
    post_send(pump, DATA, pump->relay->outbox, pump->route.size);
    post_receive(pump, DATA, pump->relay->inbox, pump->route.size);
    pump->sent++;
}

// A partner's send ends only when it is received.
static void drain(RelayPump *pump) {
    if (pump->received == pump->to_receive) {
        g_clear_pointer(&pump->incoming[DATA], comm_request_cancel);
    } else if (!pump->incoming[DATA]) {
        if (!pump->discard_buffer)
            pump->discard_buffer = g_malloc(pump->route.size);
        post_receive(pump, DATA, pump->discard_buffer, pump->route.size);
    }
}

bool relay_pump_step(RelayPump *pump) {
    comm_request_check(&pump->outgoing[DATA]);
    comm_request_check(&pump->outgoing[END]);
    pump->received += comm_request_check(&pump->incoming[DATA]);
    if (comm_request_check(&pump->incoming[END]))
        relay_pump_close(pump);
    if (!pump->is_closing)
        exchange_next(pump);
    else if (!pump->incoming[END])
        drain(pump);
    return pump->outgoing[DATA] || pump->outgoing[END] || pump->incoming[DATA] ||
           pump->incoming[END];
}

void relay_pump_free(RelayPump *pump) {
    const double deadline = clock_now() + 0.5;
    relay_pump_close(pump);
    while (relay_pump_step(pump)) {
        if (clock_now() > deadline) { // MPI still holds its memory
            g_queue_push_tail(&pump->comm->abandoned, pump);
            return;
        }
        sched_yield();
    }
    g_clear_pointer(&pump->relay, relay_close);
    g_free(pump->discard_buffer);
    g_free(pump);
}
