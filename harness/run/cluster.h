// The nodes of a run: their ranks, and the devices that those see.
#pragma once

#include "run/discovery.h"
#include "run/rank_info.h"

typedef struct {
    int rank;
    int discovery_rank; // the rank that looks for devices on its behalf; perhaps itself
} NodeRank;

// A device that the job takes.
typedef struct {
    size_t index;     // in the node's `devices`
    GArray *slots;    // of NodeRank: one, or several with share_devices
    int64_t row;      // in the database
    uint64_t missing; // results that the run is yet to have
} Assignment;

typedef struct {
    HostRecord host;
    int machine;                           // see Hello
    Topology *topology;                    // empty if it is not known
    char traffic[sizeof((Relay){0}.path)]; // the relay of a busy network, or empty
    int granted_gpus, asked_gpus;          // see SlurmContext
    uint64_t usable_memory;
    bool is_shared;      // with other jobs
    bool saw_all;        // no GPU was hidden from the run, or left out by the job
    GArray *node_ranks;  // of NodeRank
    GArray *devices;     // of DeviceInfo: all that any member sees
    GArray *assignments; // of Assignment
} Node;

typedef struct {
    int ranks;
    GPtrArray *nodes;
    int *node_of;            // by rank, a position in `nodes`
    Discovery **discoveries; // by rank; set for scouts
    HwlocBitmap **cpus;      // by rank: those that it may use
} Cluster;

// `infos` has one for each rank. Starting a GPU driver is slow, so ranks that must see the same
// devices share a scout.
Cluster *cluster_new(const RankInfo *infos, int ranks);
void cluster_free(Cluster *cluster);

// Both take over what they are given.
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

// What the first of these members sees.
static inline const Discovery *cluster_discovery(const Cluster *cluster, const GArray *node_ranks) {
    return cluster->discoveries[node_rank_at(node_ranks, 0)->discovery_rank];
}
