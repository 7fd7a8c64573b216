// Describes the nodes of a run: each node's ranks, and the devices that the ranks see.
#pragma once

#include "run/discovery.h"
#include "run/gpu_access.h"
#include "run/rank_info.h"

typedef struct {
    int rank;
    int discovery_rank; // the rank that discovers devices for this one; may be itself
} NodeRank;

// A device that the job uses, with the ranks that measure it.
typedef struct {
    size_t index;     // the position in the node's `devices`
    GArray *slots;    // of NodeRank: one, or several with share_devices
    int64_t row;      // the device's row in the database
    uint64_t missing; // the number of results still to be measured
} Assignment;

typedef struct {
    HostRecord host;
    int machine;                           // see RankInfo
    Topology *topology;                    // empty if it is not known
    char traffic[sizeof((Relay){0}.path)]; // the traffic relay's path, or empty
    int asked_gpus;                        // see SlurmContext
    GpuCounts gpus;                        // complete once the devices are assigned
    GHashTable *listed_gpus;               // the entries of its ranks' visible_gpu_list()
    uint64_t usable_memory;
    GArray *node_ranks;  // of NodeRank
    GArray *devices;     // of DeviceInfo: every device that any rank sees
    GArray *assignments; // of Assignment
} Node;

typedef struct {
    int ranks;
    GPtrArray *nodes;
    int *node_of;            // by rank, a position in `nodes`
    Discovery **discoveries; // by rank; set only for discovery ranks
    HwlocBitmap **cpus;      // by rank: the CPUs that the rank may use
} Cluster;

// `infos` has one entry for each rank. Starting a GPU driver is slow, so ranks that must see the
// same devices share one discovery rank.
Cluster *cluster_new(const RankInfo *infos, int ranks);
void cluster_free(Cluster *cluster);

// Both functions take ownership of their last argument.
void cluster_add_topology(Cluster *cluster, int discovery_rank, Topology *topology);
void cluster_add_discovery(Cluster *cluster, int discovery_rank, Discovery *discovery);

static inline Node *cluster_node(const Cluster *cluster, size_t position) {
    return g_ptr_array_index(cluster->nodes, position);
}

static inline const DeviceInfo *node_device(const Node *node, size_t index) {
    return &g_array_index(node->devices, DeviceInfo, index);
}

static inline Assignment *node_assignment(const Node *node, size_t position) {
    return &g_array_index(node->assignments, Assignment, position);
}

static inline const NodeRank *node_rank_at(const GArray *node_ranks, size_t position) {
    return &g_array_index(node_ranks, NodeRank, position);
}

// Returns the devices seen by the first rank in `node_ranks`.
static inline const Discovery *cluster_discovery(const Cluster *cluster, const GArray *node_ranks) {
    return cluster->discoveries[node_rank_at(node_ranks, 0)->discovery_rank];
}
