#include "run/cluster.h"

static void clear_assignment(void *assignment) {
    g_array_unref(((Assignment *)assignment)->slots);
}

static Node *node_new(const Hello *hello) {
    Node *node = g_new(Node, 1);
    *node = (Node){.host = hello->host,
                   .machine = hello->machine,
                   .topology = topology_new(),
                   .saw_all = true,
                   .members = g_array_new(false, false, sizeof(Member)),
                   .devices = g_array_new(false, false, sizeof(DeviceInfo)),
                   .assignments = g_array_new(false, false, sizeof(Assignment))};
    g_array_set_clear_func(node->assignments, clear_assignment);
    return node;
}

static void node_free(void *pointer) {
    Node *node = pointer;
    g_array_unref(node->members);
    g_array_unref(node->devices);
    g_array_unref(node->assignments);
    topology_free(node->topology);
    g_free(node);
}

static int find_scout(const Node *node, const Hello *hellos, int rank) {
    for (guint i = 0; i < node->members->len; i++) {
        const int scout = member_at(node->members, i)->scout;
        if (g_str_equal(hellos[scout].view, hellos[rank].view))
            return scout;
    }
    return rank;
}

Cluster *cluster_new(const Hello *hellos, int ranks) {
    Cluster *cluster = g_new(Cluster, 1);
    *cluster = (Cluster){.ranks = ranks,
                         .nodes = g_ptr_array_new_with_free_func(node_free),
                         .node_of = g_new0(int, (size_t)ranks),
                         .surveys = g_new0(Survey *, (size_t)ranks),
                         .cpus = g_new(Bitmap *, (size_t)ranks)};
    for (int rank = 0; rank < ranks; rank++) {
        const Hello *hello = &hellos[rank];
        cluster->cpus[rank] = bitmap_from_list(hello->cpus);
        int first = hello->machine;
        while (hellos[first].machine != hello->machine ||
               !g_str_equal(hellos[first].host.id, hello->host.id))
            first++;
        const bool is_first = first == rank;
        cluster->node_of[rank] = is_first ? (int)cluster->nodes->len : cluster->node_of[first];
        if (is_first)
            g_ptr_array_add(cluster->nodes, node_new(hello));
        Node *node = cluster_node(cluster, (size_t)cluster->node_of[rank]);
        const Member member = {rank, find_scout(node, hellos, rank)};
        g_array_append_val(node->members, member);
        node->granted_gpus = MAX(node->granted_gpus, hello->granted_gpus);
        node->asked_gpus = MAX(node->asked_gpus, hello->asked_gpus);
        node->usable_memory = hello->usable_memory;
        node->saw_all &= !hello->hides_gpus;
        // A launcher need not pass the batch script's word on to other nodes.
        node->is_shared = hellos[0].shares_node;
    }
    return cluster;
}

void cluster_add_topology(Cluster *cluster, int scout, Topology *topology) {
    Node *node = cluster_node(cluster, (size_t)cluster->node_of[scout]);
    topology_free(node->topology);
    node->topology = topology;
}

void cluster_add_survey(Cluster *cluster, int scout, Survey *survey) {
    Node *node = cluster_node(cluster, (size_t)cluster->node_of[scout]);
    cluster->surveys[scout] = survey;
    survey_collect(survey, node->devices);
    topology_adopt_devices(node->topology, node->devices);
}

void cluster_free(Cluster *cluster) {
    for (int rank = 0; rank < cluster->ranks; rank++) {
        g_clear_pointer(&cluster->surveys[rank], survey_free);
        hwloc_bitmap_free(cluster->cpus[rank]);
    }
    g_free(cluster->cpus);
    g_free(cluster->surveys);
    g_free(cluster->node_of);
    g_ptr_array_unref(cluster->nodes);
    g_free(cluster);
}
