// A party is the workers that are measured together: one group of the database.
#pragma once

#include "run/cluster.h"
#include "spec/job.h"

typedef struct {
    const Node *node;
    const Assignment *assignment;
    guint slot;
    const Node *peer_node; // with `peer`, what it copies or sends to; or NULL
    const Assignment *peer;
    guint sends_to, hears_from; // in an exchange: seats of the party
    const char *team; // for one program on several devices: their ids with commas between, interned
} Seat;

typedef struct {
    GArray *seats;
    int64_t key;      // equal for the same devices in the same roles; 0 for one device by itself
    GError *obstacle; // why the cluster cannot do as asked; the party is then one device
} Party;

// All that a case says about who runs with whom.
typedef struct {
    Value concurrency;
    uint64_t spread, network;
    Partner partner;
} Grouping;

Grouping grouping_of(const Case *c);

// Do its parties reach over several nodes?
bool grouping_is_wide(const Grouping *grouping, const Cluster *cluster);

// An array of `Party *`: those of the node, or for a wide grouping, with NULL, of the cluster.
GPtrArray *parties_for(const Grouping *grouping, const Cluster *cluster, const Node *node);

static inline Seat *party_seat(const Party *party, size_t position) {
    return &g_array_index(party->seats, Seat, position);
}

static inline int seat_rank(const Seat *seat) {
    return member_at(seat->assignment->slots, seat->slot)->rank;
}

static inline const DeviceInfo *seat_device(const Seat *seat) {
    return node_device(seat->node, seat->assignment->index);
}
