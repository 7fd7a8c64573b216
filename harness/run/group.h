// Forms groups. A group is the workers that are measured together, and each worker is a member.
#pragma once

#include "run/cluster.h"
#include "spec/job.h"

typedef struct {
    const Node *node;
    const Assignment *assignment;
    guint slot;
    const Node *peer_node; // with `peer`: the target of copies or messages, or NULL
    const Assignment *peer;
    guint sends_to, receives_from; // in an exchange: positions in the group
    // For a program that uses several devices: their ids, comma-separated and interned.
    const char *device_set;
} GroupMember;

typedef struct {
    GArray *members;
    int64_t key;         // equal for the same devices in the same roles; 0 for one device by itself
    GError *skip_reason; // why the group cannot be formed; it then has one device
    bool is_round;       // of all pairs: a pair's result counts even if another pair fails
} Group;

// The settings of a case that decide which devices run together.
typedef struct {
    Value concurrency;
    uint64_t spread, network;
    Partner partner;
    double rounds; // of all pairs: the most, or 0 for all
} Grouping;

Grouping grouping_of(const Case *c);

// Returns whether the groups span several nodes.
bool grouping_is_wide(const Grouping *grouping, const Cluster *cluster);

// Returns an array of `Group *` for one node. For a wide grouping, pass a NULL `node` to get the
// groups of the whole cluster.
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
