// A relay is memory that a worker shares with its rank. A worker has no MPI, so whenever it asks
// for a swap, its rank sends the outbox to one partner and fills the inbox from another.
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    uint64_t size;          // bytes in each of the two boxes
    uint64_t own, sender;   // ids of this member and its sender, which seed their data
    _Atomic uint64_t asked; // swaps so far
    _Atomic uint64_t answered;
    atomic_bool is_broken; // a partner has failed
} RelayState;

typedef struct {
    RelayState *state;
    char *outbox, *inbox;
    int descriptor;
    char path[48]; // the path by which the worker opens the relay
} Relay;

Relay *relay_create(uint64_t size, uint64_t own, uint64_t sender, GError **error);
Relay *relay_open(const char *path, GError **error);
void relay_close(Relay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_close)

// Called by the worker: spins until the outbox is sent and the inbox is full. Returns at once after
// all members have finished sampling. A failed partner is ERROR_UNAVAILABLE.
bool relay_swap(Relay *relay, GError **error);
