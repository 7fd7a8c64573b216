// Describes a host's processors, and the tree of its sockets, root ports, switches, GPUs and
// network cards.
#pragma once

#include "api/device.h"
#include "topology/network.h"

typedef enum {
    TOPOLOGY_SOCKET,
    TOPOLOGY_ROOT_PORT,
    TOPOLOGY_SWITCH,
    TOPOLOGY_GPU,
    TOPOLOGY_NIC
} TopologyNodeKind;

extern const char *const topology_node_kind_names[];

// One node of the tree. An unknown string is empty, an unknown speed is 0, and an unknown index is
// -1.
typedef struct {
    int kind;   // a TopologyNodeKind
    int parent; // a position in `nodes`; -1 at the top
    char name[128];
    char pci_address[20]; // of a switch: that of its upstream port
    int model;            // its PCI vendor and device
    int socket, numa_node;
    int cores;       // of a socket
    double link_gbs; // each way, towards the processor
} TopologyNode;

// A hardware thread.
typedef struct {
    int number; // the operating system's
    int core;   // numbered across the whole host
    int socket, numa_node;
} Cpu;

typedef struct {
    GArray *nodes; // of TopologyNode; a parent comes before its children
    GArray *cpus;  // of Cpu, core after core
    GArray *ports; // of NetworkPort
} Topology;

extern const Field topology_node_fields[];

Topology *topology_new(void);
void topology_free(Topology *topology);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Topology, topology_free)

json_t *topology_to_json(const Topology *topology);
Topology *topology_from_json(const json_t *json); // empty for NULL

// Gives the GPUs the names and links that their drivers report. `devices` is an array of
// DeviceInfo.
void topology_adopt_devices(Topology *topology, const GArray *devices);

// Counts the GPUs in the tree that have the PCI vendor and device ids of one of `devices`.
int topology_count_gpus_like(const Topology *topology, const GArray *devices);

static inline TopologyNode *topology_node(const Topology *topology, size_t position) {
    return &g_array_index(topology->nodes, TopologyNode, position);
}

static inline const Cpu *topology_cpu(const Topology *topology, size_t position) {
    return &g_array_index(topology->cpus, Cpu, position);
}

// These three functions return NULL if there is no such node. A `node` argument may be NULL.
const TopologyNode *topology_find(const Topology *topology, const char *pci_address);
const TopologyNode *topology_node_parent(const Topology *topology, const TopologyNode *node);
const TopologyNode *topology_node_above(const Topology *topology, const TopologyNode *node,
                                        TopologyNodeKind kind); // the nearest

bool topology_node_is_below(const Topology *topology, const TopologyNode *node,
                            const TopologyNode *ancestor);

// Counts the ancestors that two nodes share. The more they share, the nearer they are to each
// other.
int topology_common_ancestors(const Topology *topology, const TopologyNode *a,
                              const TopologyNode *b);
