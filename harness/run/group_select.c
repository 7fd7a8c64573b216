#include "run/group_select.h"

#include "api/conditions.h"
#include "base/text.h"

static const TopologyNode *topology_node_of(const Node *node, const Assignment *assignment) {
    return topology_find(node->topology, node_device(node, assignment->index)->pci_address);
}

bool require_devices(const Node *node, double needed, GError **error) {
    const GpuCounts *gpus = &node->gpus;
    const GpuAccess access = gpu_access(gpus);
    const guint taken = node->assignments->len;
    // A run on the CPU has no use for hidden GPUs.
    const guint hidden = gpus->measured ? (guint)MAX(gpus->installed - gpus->seen, 0) : 0;
    if (taken >= needed)
        return true;
    if (taken + hidden >= needed && access.could_be_more)
        return FAIL(
            error, ERROR_NOT_ALLOCATED,
            "needs %.0f devices of one node, and the run has %u of its %u: ask Slurm for more "
            "--gpus-per-node, or unset CUDA_VISIBLE_DEVICES",
            needed, taken, taken + hidden);
    const bool may_have_enough = gpus->measured && (MAX(gpus->installed, gpus->seen) >= needed ||
                                                    (!gpus->installed && !access.saw_all));
    return FAIL(error, may_have_enough ? ERROR_UNAVAILABLE : ERROR_UNSUPPORTED,
                "needs %.0f devices of one node, and the run has %u", needed, taken);
}

static GPtrArray *add_device_set(GPtrArray *device_sets) {
    GPtrArray *device_set = g_ptr_array_new();
    g_ptr_array_add(device_sets, device_set);
    return device_set;
}

// Returns the device that is nearest to those already chosen, or farthest from them. Ties go to a
// device that has not run yet.
static guint choose_next(const Node *node, const int *nearness, const bool *is_chosen,
                         const bool *has_run, uint64_t spread) {
    guint best = 0;
    int best_score = G_MININT;
    for (guint i = 0; i < node->assignments->len; i++) {
        const int score = 2 * (spread == SPREAD_PACKED ? nearness[i] : -nearness[i]) + !has_run[i];
        if (!is_chosen[i] && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void add_sets_of_size(GPtrArray *device_sets, const Node *node, guint size,
                             uint64_t spread) {
    const guint count = node->assignments->len;
    g_autofree bool *has_run = g_new0(bool, count);
    for (guint first = 0; first < count; first++) {
        if (has_run[first])
            continue;
        g_autofree bool *is_chosen = g_new0(bool, count);
        g_autofree int *nearness = g_new0(int, count);
        for (guint chosen = 0; chosen < size; chosen++) {
            const guint next =
                chosen ? choose_next(node, nearness, is_chosen, has_run, spread) : first;
            is_chosen[next] = has_run[next] = true;
            for (guint i = 0; chosen + 1 < size && size < count && i < count; i++)
                nearness[i] += topology_common_ancestors(
                    node->topology, topology_node_of(node, node_assignment(node, next)),
                    topology_node_of(node, node_assignment(node, i)));
        }
        GPtrArray *device_set = add_device_set(device_sets);
        for (guint i = 0; i < count; i++)
            if (is_chosen[i])
                g_ptr_array_add(device_set, node_assignment(node, i));
    }
}

static void add_pairs(GPtrArray *device_sets, const Node *node) {
    for (guint a = 0; a < node->assignments->len; a++) {
        for (guint b = a + 1; b < node->assignments->len; b++) {
            GPtrArray *device_set = add_device_set(device_sets);
            g_ptr_array_add(device_set, node_assignment(node, a));
            g_ptr_array_add(device_set, node_assignment(node, b));
        }
    }
}

static void free_device_set(void *device_set) {
    g_ptr_array_unref(device_set);
}

GPtrArray *select_device_sets(const Node *node, Value concurrency, uint64_t spread,
                              GError **error) {
    const double sizes[] = {[CONCURRENCY_ALONE] = 1,
                            [CONCURRENCY_PAIRS] = 2,
                            [CONCURRENCY_NODE] = node->assignments->len,
                            [CONCURRENCY_CLUSTER] = node->assignments->len};
    const double size = concurrency.real > 0 ? concurrency.real : sizes[concurrency.whole];
    if (!require_devices(node, size, error))
        return NULL;
    GPtrArray *device_sets = g_ptr_array_new_with_free_func(free_device_set);
    if (concurrency.whole == CONCURRENCY_PAIRS)
        add_pairs(device_sets, node);
    else
        add_sets_of_size(device_sets, node, (guint)size, spread);
    return device_sets;
}
