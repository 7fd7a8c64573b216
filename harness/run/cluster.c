#include "run/cluster.h"

static void clear_assignment(void *assignment) {
    g_array_unref(((Assignment *)assignment)->slots);
}

static Node *node_new(const RankInfo *info) {
    Node *node = g_new(Node, 1);
    *node = (Node){.host = info->host,
                   .machine = info->machine,
                   .topology = topology_new(),
                   .saw_all = true,
                   .node_ranks = g_array_new(false, false, sizeof(NodeRank)),
                   .devices = g_array_new(false, false, sizeof(DeviceInfo)),
                   .assignments = g_array_new(false, false, sizeof(Assignment))};
    g_array_set_clear_func(node->assignments, clear_assignment);
    return node;
}

static void node_free(void *pointer) {
    Node *node = pointer;
    g_array_unref(node->node_ranks);
    g_array_unref(node->devices);
    g_array_unref(node->assignments);
    topology_free(node->topology);
    g_free(node);
}

static int find_discovery_rank(const Node *node, const RankInfo *infos, int rank) {
    for (guint i = 0; i < node->node_ranks->len; i++) {
        const int discovery_rank = node_rank_at(node->node_ranks, i)->discovery_rank;
        if (g_str_equal(infos[discovery_rank].view, infos[rank].view))
            return discovery_rank;
    }
    return rank;
}

Cluster *cluster_new(const RankInfo *infos, int ranks) {
    Cluster *cluster = g_new(Cluster, 1);
    *cluster = (Cluster){.ranks = ranks,
                         .nodes = g_ptr_array_new_with_free_func(node_free),
                         .node_of = g_new0(int, (size_t)ranks),
                         .discoveries = g_new0(Discovery *, (size_t)ranks),
                         .cpus = g_new(HwlocBitmap *, (size_t)ranks)};
    for (int rank = 0; rank < ranks; rank++) {
        const RankInfo *info = &infos[rank];
        cluster->cpus[rank] = bitmap_from_list(info->cpus);
        int first = info->machine;
        while (infos[first].machine != info->machine ||
               !g_str_equal(infos[first].host.id, info->host.id))
            first++;
        const bool is_first = first == rank;
        cluster->node_of[rank] = is_first ? (int)cluster->nodes->len : cluster->node_of[first];
        if (is_first)
            g_ptr_array_add(cluster->nodes, node_new(info));
        Node *node = cluster_node(cluster, (size_t)cluster->node_of[rank]);
        const NodeRank node_rank = {rank, find_discovery_rank(node, infos, rank)};
        g_array_append_val(node->node_ranks, node_rank);
        node->granted_gpus = MAX(node->granted_gpus, info->granted_gpus);
        node->asked_gpus = MAX(node->asked_gpus, info->asked_gpus);
        node->usable_memory = info->usable_memory;
        node->saw_all &= !info->hides_gpus;
        // Rank 0's value is used, since a launcher may not pass the batch script's variables to
        // other nodes.
        node->is_shared = infos[0].shares_node;
    }
    return cluster;
}

void cluster_add_topology(Cluster *cluster, int discovery_rank, Topology *topology) {
    Node *node = cluster_node(cluster, (size_t)cluster->node_of[discovery_rank]);
    topology_free(node->topology);
    node->topology = topology;
}

void cluster_add_discovery(Cluster *cluster, int discovery_rank, Discovery *discovery) {
    Node *node = cluster_node(cluster, (size_t)cluster->node_of[discovery_rank]);
    cluster->discoveries[discovery_rank] = discovery;
    discovery_collect(discovery, node->devices);
    topology_adopt_devices(node->topology, node->devices);
}

void cluster_free(Cluster *cluster) {
    for (int rank = 0; rank < cluster->ranks; rank++) {
        g_clear_pointer(&cluster->discoveries[rank], discovery_free);
        hwloc_bitmap_free(cluster->cpus[rank]);
    }
    g_free(cluster->cpus);
    g_free(cluster->discoveries);
    g_free(cluster->node_of);
    g_ptr_array_unref(cluster->nodes);
    g_free(cluster);
}
