// Moves a relay's data over MPI: sends the outbox to one rank, and fills the inbox from another.
// Pumps form rings of two or more. When one pump closes, its whole ring closes, and no message is
// left undelivered.
#pragma once

#include "api/relay.h"
#include "run/comm.h"

typedef struct {
    int to_rank, from_rank;
    int own, sender; // ids of this pump and the sending pump; a rank may have several
    uint64_t size;   // bytes in each message
    bool is_local;   // `to_rank` is on the same machine
} Route;

extern const Field route_fields[];

typedef struct RelayPump RelayPump;

// Takes ownership of `relay`. If `relay` is NULL, the pump only closes the ring.
RelayPump *relay_pump_start(Comm *comm, Route route, Relay *relay);

// Advances the transfers without blocking. Returns false once the pump has closed and every message
// is delivered.
bool relay_pump_step(RelayPump *pump);

// After this call, the closing of the ring no longer makes the worker fail.
void relay_pump_expect_end(RelayPump *pump);

void relay_pump_close(RelayPump *pump);

// Closes the pump, waits briefly for the rest of the ring to close, and frees the pump.
void relay_pump_free(RelayPump *pump);
