// Memory that a worker shares with its rank. A worker has no MPI, so its rank sends the outbox to
// one partner and fills the inbox from another, whenever the worker asks.
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    uint64_t size;          // of each box
    uint64_t own, sender;   // tell this member's data from that which it is to receive
    _Atomic uint64_t asked; // swaps so far
    _Atomic uint64_t answered;
    atomic_bool is_broken; // a partner has failed
} RelayState;

typedef struct {
    RelayState *state;
    char *outbox, *inbox;
    int descriptor;
    char path[48]; // under which the worker finds it
} Relay;

Relay *relay_create(uint64_t size, uint64_t own, uint64_t sender, GError **error);
Relay *relay_open(const char *path, GError **error);
void relay_close(Relay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_close)

// The worker's call: spins until the outbox has gone and the inbox is full. Once all members have
// finished sampling, it returns at once. A partner that has failed is ERROR_UNSUPPORTED.
bool relay_swap(Relay *relay, GError **error);
