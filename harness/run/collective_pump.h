// The rank's side of one member of a group in lockstep. Whenever the worker asks through the relay,
// the pump carries out the collective over MPI, from the outbox to the inbox. Under NCCL the worker
// moves the data itself, and only counts its operations in the relay.
#pragma once

#include "api/collective.h"
#include "api/relay.h"
#include "run/comm.h"

typedef struct CollectivePump CollectivePump;

// `ranks` is a JSON array with each member's rank.
CollectivePump *collective_pump_start(Comm *comm, const Collective *collective, int member,
                                      const json_t *ranks, GError **error);

const Relay *collective_pump_relay(const CollectivePump *pump);
bool collective_pump_uses_mpi(const CollectivePump *pump);

// Advances the transfers without blocking. Returns whether an operation is under way.
bool collective_pump_step(CollectivePump *pump);

// Ignores the worker from now on. Returns the number of operations that the pump has begun.
uint64_t collective_pump_close(CollectivePump *pump);

// MPI cannot cancel a send. So a closed pump goes on, with whatever its boxes hold, until it has
// done as many operations as any other pump of the group has begun.
void collective_pump_catch_up(CollectivePump *pump, uint64_t operations);

void collective_pump_free(CollectivePump *pump);
