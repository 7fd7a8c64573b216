// Carries a relay's boxes over MPI: the outbox to one rank, and the inbox from another. Couriers
// form rings, of two or more. Once one closes, all of its ring do, and none leaves a message
// behind.
#pragma once

#include "api/relay.h"
#include "run/comm.h"

typedef struct {
    int to_rank, from_rank;
    int own, sender; // numbers that tell apart the couriers of a rank
    uint64_t size;   // of a message
    bool is_local;   // `to_rank` is on the same machine
} Route;

extern const Field route_fields[];

typedef struct RelayPump RelayPump;

// Takes the relay over. Without one, it only tells the others that there will be nothing.
RelayPump *relay_pump_start(Comm *comm, Route route, Relay *relay);

// Does what can be done without waiting. False once it has closed, and all is delivered.
bool relay_pump_step(RelayPump *pump);

// From now on, the end of the ring is no failure for the worker.
void relay_pump_expect_end(RelayPump *pump);

void relay_pump_close(RelayPump *pump);

// Closes it, and gives the others a moment to do so too.
void relay_pump_free(RelayPump *pump);
