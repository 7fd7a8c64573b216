#include "run/cluster.h"

static void clear_assignment(void *assignment) {
    g_array_unref(((Assignment *)assignment)->slots);
}

static Node *node_new(const RankInfo *info) {
    Node *node = g_new(Node, 1);
    *node = (Node){.host = info->host,
                   .machine = info->machine,
                   .topology = topology_new(),
                   .listed_gpus = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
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
    g_hash_table_unref(node->listed_gpus);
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

// What gpuvet's batch script exports is taken from rank 0, since a launcher may not pass the
// script's variables to other nodes.
static void add_allocation(Node *node, const RankInfo *info, const RankInfo *rank_0) {
    GpuCounts *gpus = &node->gpus;
    node->asked_gpus = MAX(node->asked_gpus, info->asked_gpus);
    gpus->is_slurm_job |= info->is_slurm_job;
    gpus->is_shared = rank_0->shares_node;
    gpus->step_is_limited = node->asked_gpus > 0;
    gpus->asked_for_number = gpus->step_is_limited && !rank_0->asks_for_all_gpus;
    gpus->granted = MAX(gpus->granted, info->granted_gpus);
    gpus->has_list |= info->has_gpu_list;
    g_auto(GStrv) entries = g_strsplit(info->gpu_list, ",", -1);
    for (char **entry = entries; *entry; entry++)
        g_hash_table_add(node->listed_gpus, g_strdup(*entry));
    gpus->listed = (int)g_hash_table_size(node->listed_gpus);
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
        node->usable_memory = info->usable_memory;
        add_allocation(node, info, &infos[0]);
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

    GpuCounts *gpus = &node->gpus;
    const int in_tree = topology_count_gpus_like(node->topology, node->devices);
    gpus->installed = MAX(gpus->installed, in_tree);
    for (int backend = 0; backend < BACKEND_COUNT; backend++) {
        const int in_driver = discovery->backends[backend].installed_gpus;
        if (gpu_count_is_of_node(gpus, in_driver))
            gpus->installed = MAX(gpus->installed, in_driver);
    }
    gpus->seen = gpus->seen_cards = 0;
    for (size_t i = 0; i < node->devices->len; i++) {
        gpus->seen += device_is_gpu(node_device(node, i));
        // The instances of one card are neighbours in this order.
        gpus->seen_cards += device_is_gpu(node_device(node, i)) &&
                            (i == 0 || !g_str_equal(node_device(node, i)->pci_address,
                                                    node_device(node, i - 1)->pci_address));
        gpus->sees_mig_instance |= g_str_has_prefix(node_device(node, i)->id, "MIG-");
    }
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
