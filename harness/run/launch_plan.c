#include "run/launch_plan.h"

void count_launch_nodes(const Cluster *cluster, Target *target) {
    for (guint n = 0; n < cluster->nodes->len; n++) {
        const int devices = (int)cluster_node(cluster, n)->assignments->len;
        if (devices > 0 && (target->nodes++ == 0 || devices < target->devices_per_node))
            target->devices_per_node = devices;
    }
}

// These conditions act on a worker, and the launcher starts the ranks beyond the worker's reach.
static bool check_conditions(const Value *conditions, GError **error) {
    for (Condition which = 0; which < CONDITION_COUNT; which++) {
        const bool holds_anyway =
            which == CONDITION_DURATION || which == CONDITION_NETWORK ||
            (which == CONDITION_NUMA && conditions[which].whole == NUMA_ANY) ||
            (which == CONDITION_CONCURRENCY && conditions[which].whole == CONCURRENCY_CLUSTER);
        if (!holds_anyway && !condition_is_default(conditions, which))
            return FAIL(error, ERROR_UNSUPPORTED,
                        "%s cannot be applied to a program with scope: cluster",
                        condition_params[which].name);
    }
    return true;
}

// GPUVET_HOST can give one machine the names of several nodes, by which no launcher can reach it.
static const char *host_list(const GPtrArray *nodes) {
    bool is_one_machine = true;
    for (guint n = 1; n < nodes->len; n++)
        is_one_machine &=
            ((const Node *)nodes->pdata[n])->machine == ((const Node *)nodes->pdata[0])->machine;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint n = 0; n < nodes->len; n++) {
        const HostRecord *host = &((const Node *)nodes->pdata[n])->host;
        g_string_append_printf(list, "%s%s", n ? "," : "",
                               host->slurm_node[0] ? host->slurm_node
                               : is_one_machine    ? "localhost"
                                                   : host->name);
    }
    return g_intern_string(list->str);
}

bool plan_launch(const Cluster *cluster, Task *task, GError **error) {
    g_auto(Program) program = {0};
    if (!check_conditions(task->conditions, error) ||
        !task->benchmark->describe_program(task->params, &program, error))
        return false;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (guint n = 0; n < cluster->nodes->len && (int)nodes->len < program.nodes; n++)
        if (cluster_node(cluster, n)->assignments->len > 0)
            g_ptr_array_add(nodes, cluster_node(cluster, n));
    if ((int)nodes->len < program.nodes)
        return FAIL(error, ERROR_NOT_ALLOCATED,
                    "the program needs %d nodes with devices, and the run has %u", program.nodes,
                    nodes->len);
    task->hosts = host_list(nodes);
    return true;
}
