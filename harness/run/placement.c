#include "run/placement.h"

#include "base/text.h"

#define MORE_CORES                                                                                 \
    "mpirun --bind-to none, or Slurm's --cpu-bind=none with --exclusive or more --cpus-per-task"

typedef enum { BEST, SECOND_BEST, UNFIT } PlacementFit;

// Where a device is attached, as far as that is known.
typedef struct {
    int socket, numa_node;
    bool has_other_sockets, has_other_nodes;
} NumaTarget;

static NumaTarget numa_target_of(PlacementInput input) {
    const TopologyNode *pci_node = topology_find(input.topology, input.device->pci_address);
    NumaTarget target = {pci_node ? pci_node->socket : -1, pci_node ? pci_node->numa_node : -1};
    const GArray *cpus = input.topology->cpus;
    for (guint i = 0; i < cpus->len; i++) {
        const Cpu *cpu = topology_cpu(input.topology, i), *first = topology_cpu(input.topology, 0);
        target.has_other_sockets |= cpu->socket != first->socket;
        target.has_other_nodes |= cpu->numa_node != first->numa_node;
    }
    if (target.numa_node < 0 && !target.has_other_sockets) // its only socket says nothing
        target.socket = -1;
    return target;
}

static bool is_known(NumaTarget target) {
    return target.has_other_nodes && (target.socket >= 0 || target.numa_node >= 0);
}

static PlacementFit fit_of(const Cpu *cpu, NumaTarget target, uint64_t numa) {
    if (numa == NUMA_ANY || !is_known(target))
        return BEST;
    const bool on_node = cpu->numa_node == target.numa_node,
               on_socket = cpu->socket == target.socket;
    if (numa == NUMA_NEAR)
        return on_node ? BEST : on_socket ? SECOND_BEST : UNFIT;
    return on_node || (on_socket && target.has_other_sockets) ? UNFIT : BEST;
}

// Adds up to `wanted` cores, the best first, and counts them; with 0, all that fit best. They are
// taken from the end, since the first cores serve most interrupts.
static int choose_cores(PlacementInput input, uint64_t numa, int wanted, HwlocBitmap *taken,
                        HwlocBitmap *cpus, HwlocBitmap *nodes) {
    const NumaTarget target = numa_target_of(input);
    g_autoptr(HwlocBitmap) own = hwloc_bitmap_alloc();
    int count = 0;
    for (PlacementFit fit = BEST; fit < UNFIT && (wanted || !count); fit++) {
        for (guint i = input.topology->cpus->len; i-- > 0;) {
            const Cpu *cpu = topology_cpu(input.topology, i);
            const unsigned core = (unsigned)cpu->core;
            const bool is_new = !hwloc_bitmap_isset(own, core);
            if (fit_of(cpu, target, numa) != fit ||
                !hwloc_bitmap_isset(input.allowed, (unsigned)cpu->number) ||
                (wanted && (hwloc_bitmap_isset(taken, core) || (is_new && count == wanted))))
                continue;
            count += is_new;
            hwloc_bitmap_set(own, core);
            hwloc_bitmap_set(cpus, (unsigned)cpu->number);
            if (numa != NUMA_ANY && is_known(target) && cpu->numa_node >= 0)
                hwloc_bitmap_set(nodes, (unsigned)cpu->numa_node);
        }
    }
    if (count >= wanted)
        hwloc_bitmap_or(taken, taken, own);
    return count;
}

static int count_cores(PlacementInput input, uint64_t numa, int wanted, const HwlocBitmap *taken) {
    g_autoptr(HwlocBitmap) scratch = hwloc_bitmap_alloc();
    g_autoptr(HwlocBitmap) still_taken = taken ? hwloc_bitmap_dup(taken) : hwloc_bitmap_alloc();
    return choose_cores(input, numa, wanted, still_taken, scratch, scratch);
}

bool has_core_near_device(PlacementInput input) {
    return input.topology->cpus->len == 0 || count_cores(input, NUMA_NEAR, 0, NULL) > 0;
}

static bool fail_too_few_cores(PlacementInput input, uint64_t numa, int wanted, int found,
                               const HwlocBitmap *taken, GError **error) {
    static const char *const locations[] = {
        [NUMA_NEAR] = " near the device", [NUMA_FAR] = " far from the device", [NUMA_ANY] = ""};
    const char *location = is_known(numa_target_of(input)) ? locations[numa] : "";
    g_autoptr(HwlocBitmap) everything = hwloc_bitmap_alloc_full();
    const int present = count_cores((PlacementInput){input.topology, input.device, everything},
                                    numa, wanted, taken);
    const char *others = wanted && !hwloc_bitmap_iszero(taken) ? " beside those of its group" : "";
    if (present < MAX(wanted, 1))
        return FAIL(error, ERROR_UNSUPPORTED, "needs %d core%s%s%s, and the node has %d",
                    MAX(wanted, 1), plural((guint64)MAX(wanted, 1)), location, others, present);
    return FAIL(error, ERROR_NOT_ALLOCATED,
                "needs %d core%s%s%s, and its rank may use %d: use " MORE_CORES "%s",
                MAX(wanted, 1), plural((guint64)MAX(wanted, 1)), location, others, found,
                numa == NUMA_NEAR && location[0] ? "; or set numa: any" : "");
}

bool place_worker(PlacementInput input, const Value *conditions, HwlocBitmap *taken,
                  Placement *placement, GError **error) {
    const uint64_t numa = conditions[CONDITION_NUMA].whole;
    const int wanted = (int)MIN(conditions[CONDITION_HOST_CORES].real, G_MAXINT);
    if (input.topology->cpus->len == 0 || hwloc_bitmap_iszero(input.allowed))
        return (numa != NUMA_FAR && !wanted) ||
               FAIL(error, ERROR_UNAVAILABLE, "hwloc could not describe the node's cores");
    const NumaTarget target = numa_target_of(input);
    if (numa == NUMA_FAR && !is_known(target))
        return FAIL(error, ERROR_UNSUPPORTED, "numa: far needs cores far from the device, but %s",
                    target.has_other_nodes ? "the device's NUMA node is not known"
                                           : "the node has one NUMA node");

    g_autoptr(HwlocBitmap) cpus = hwloc_bitmap_alloc();
    g_autoptr(HwlocBitmap) nodes = hwloc_bitmap_alloc();
    const int found = choose_cores(input, numa, wanted, taken, cpus, nodes);
    if (found < MAX(wanted, 1))
        return fail_too_few_cores(input, numa, wanted, found, taken, error);
    g_autofree char *cpu_list = bitmap_list(cpus), *node_list = bitmap_list(nodes);
    SET_TEXT(placement->cpus, cpu_list);
    SET_TEXT(placement->memory_nodes, node_list);
    return true;
}
