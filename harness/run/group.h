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
    guint sends_to, receives_from; // in an exchange: seats of the party
    const char
        *device_set; // for one program on several devices: their ids with commas between, interned
} GroupMember;

typedef struct {
    GArray *members;
    int64_t key;         // equal for the same devices in the same roles; 0 for one device by itself
    GError *skip_reason; // why the cluster cannot do as asked; the party is then one device
} Group;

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
GPtrArray *groups_for(const Grouping *grouping, const Cluster *cluster, const Node *node);

static inline GroupMember *group_member_at(const Group *group, size_t position) {
    return &g_array_index(group->members, GroupMember, position);
}

static inline int member_rank(const GroupMember *member) {
    return node_rank_at(member->assignment->slots, member->slot)->rank;
}

static inline const DeviceInfo *member_device(const GroupMember *member) {
    return node_device(member->node, member->assignment->index);
}
