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

typedef enum { DATA, END } Line; // the end is a message with the number of those that held data

struct Courier {
    Comm *comm;
    Route route;
    Relay *relay;
    char *wastebasket;
    Parcel *outgoing[2], *incoming[2]; // by Line; NULL if none is under way
    uint64_t sent, received, to_receive;
    bool expects_end, is_closing;
};

static void post_send(Courier *courier, Line line, const void *bytes, size_t size) {
    courier->outgoing[line] = comm_post_send(courier->comm, courier->route.to_rank,
                                             2 * courier->route.own + (int)line, bytes, size);
}

static void post_receive(Courier *courier, Line line, void *bytes, size_t size) {
    courier->incoming[line] = comm_post_receive(courier->comm, courier->route.from_rank,
                                                2 * courier->route.sender + (int)line, bytes, size);
}

Courier *courier_start(Comm *comm, Route route, Relay *relay) {
    Courier *courier = g_new(Courier, 1);
    *courier = (Courier){comm, route, relay};
    post_receive(courier, END, &courier->to_receive, sizeof courier->to_receive);
    if (!relay)
        courier_close(courier);
    return courier;
}

void courier_expect_end(Courier *courier) {
    courier->expects_end = true;
}

void courier_close(Courier *courier) {
    if (courier->is_closing)
        return;
    courier->is_closing = true;
    post_send(courier, END, &courier->sent, sizeof courier->sent);
    if (courier->relay) {
        courier->relay->state->is_broken = !courier->expects_end;
        courier->relay->state->answered = UINT64_MAX;
    }
}

static void carry(Courier *courier) {
    RelayState *state = courier->relay->state;
    if (courier->outgoing[DATA] || courier->incoming[DATA])
        return;
    state->answered = courier->sent;
    if (state->asked == courier->sent)
        return;
    post_receive(courier, DATA, courier->relay->inbox, courier->route.size);
    post_send(courier, DATA, courier->relay->outbox, courier->route.size);
    courier->sent++;
}

// A partner's send ends only when it is received.
static void drain(Courier *courier) {
    if (courier->received == courier->to_receive) {
        g_clear_pointer(&courier->incoming[DATA], parcel_cancel);
    } else if (!courier->incoming[DATA]) {
        if (!courier->wastebasket)
            courier->wastebasket = g_malloc(courier->route.size);
        post_receive(courier, DATA, courier->wastebasket, courier->route.size);
    }
}

bool courier_step(Courier *courier) {
    parcel_check(&courier->outgoing[DATA]);
    parcel_check(&courier->outgoing[END]);
    courier->received += parcel_check(&courier->incoming[DATA]);
    if (parcel_check(&courier->incoming[END]))
        courier_close(courier);
    if (!courier->is_closing)
        carry(courier);
    else if (!courier->incoming[END])
        drain(courier);
    return courier->outgoing[DATA] || courier->outgoing[END] || courier->incoming[DATA] ||
           courier->incoming[END];
}

void courier_free(Courier *courier) {
    const double deadline = clock_now() + 0.5;
    courier_close(courier);
    while (courier_step(courier)) {
        if (clock_now() > deadline) { // MPI still holds its memory
            g_queue_push_tail(&courier->comm->abandoned, courier);
            return;
        }
        sched_yield();
    }
    g_clear_pointer(&courier->relay, relay_close);
    g_free(courier->wastebasket);
    g_free(courier);
}
