#include "run/placement.h"

#include "base/text.h"

#define MORE_CORES                                                                                 \
    "mpirun --bind-to none, or Slurm's --cpu-bind=none with --exclusive or more --cpus-per-task"

typedef enum { BEST, SECOND_BEST, UNFIT } Fit;

// Where a device is attached, as far as that is known.
typedef struct {
    int socket, numa_node;
    bool has_other_sockets, has_other_nodes;
} Home;

static Home home_of(Site site) {
    const Part *part = topology_find(site.topology, site.device->pci_address);
    Home home = {part ? part->socket : -1, part ? part->numa_node : -1};
    const GArray *cpus = site.topology->cpus;
    for (guint i = 0; i < cpus->len; i++) {
        const Cpu *cpu = topology_cpu(site.topology, i), *first = topology_cpu(site.topology, 0);
        home.has_other_sockets |= cpu->socket != first->socket;
        home.has_other_nodes |= cpu->numa_node != first->numa_node;
    }
    if (home.numa_node < 0 && !home.has_other_sockets) // its only socket says nothing
        home.socket = -1;
    return home;
}

static bool is_known(Home home) {
    return home.has_other_nodes && (home.socket >= 0 || home.numa_node >= 0);
}

static Fit fit_of(const Cpu *cpu, Home home, uint64_t numa) {
    if (numa == NUMA_ANY || !is_known(home))
        return BEST;
    const bool on_node = cpu->numa_node == home.numa_node, on_socket = cpu->socket == home.socket;
    if (numa == NUMA_NEAR)
        return on_node ? BEST : on_socket ? SECOND_BEST : UNFIT;
    return on_node || (on_socket && home.has_other_sockets) ? UNFIT : BEST;
}

// Adds up to `wanted` cores, the best first, and counts them; with 0, all that fit best. They are
// taken from the end, since the first cores serve most interrupts.
static int choose(Site site, uint64_t numa, int wanted, Bitmap *taken, Bitmap *cpus,
                  Bitmap *nodes) {
    const Home home = home_of(site);
    g_autoptr(Bitmap) own = hwloc_bitmap_alloc();
    int count = 0;
    for (Fit fit = BEST; fit < UNFIT && (wanted || !count); fit++) {
        for (guint i = site.topology->cpus->len; i-- > 0;) {
            const Cpu *cpu = topology_cpu(site.topology, i);
            const unsigned core = (unsigned)cpu->core;
            const bool is_new = !hwloc_bitmap_isset(own, core);
            if (fit_of(cpu, home, numa) != fit ||
                !hwloc_bitmap_isset(site.allowed, (unsigned)cpu->number) ||
                (wanted && (hwloc_bitmap_isset(taken, core) || (is_new && count == wanted))))
                continue;
            count += is_new;
            hwloc_bitmap_set(own, core);
            hwloc_bitmap_set(cpus, (unsigned)cpu->number);
            if (numa != NUMA_ANY && is_known(home) && cpu->numa_node >= 0)
                hwloc_bitmap_set(nodes, (unsigned)cpu->numa_node);
        }
    }
    if (count >= wanted)
        hwloc_bitmap_or(taken, taken, own);
    return count;
}

static int count_cores(Site site, uint64_t numa, int wanted, const Bitmap *taken) {
    g_autoptr(Bitmap) scratch = hwloc_bitmap_alloc();
    g_autoptr(Bitmap) still_taken = taken ? hwloc_bitmap_dup(taken) : hwloc_bitmap_alloc();
    return choose(site, numa, wanted, still_taken, scratch, scratch);
}

bool site_is_near(Site site) {
    return site.topology->cpus->len == 0 || count_cores(site, NUMA_NEAR, 0, NULL) > 0;
}

static bool explain_lack(Site site, uint64_t numa, int wanted, int found, const Bitmap *taken,
                         GError **error) {
    static const char *const places[] = {
        [NUMA_NEAR] = " near the device", [NUMA_FAR] = " far from the device", [NUMA_ANY] = ""};
    const char *place = is_known(home_of(site)) ? places[numa] : "";
    g_autoptr(Bitmap) everything = hwloc_bitmap_alloc_full();
    const int present =
        count_cores((Site){site.topology, site.device, everything}, numa, wanted, taken);
    const char *others = wanted && !hwloc_bitmap_iszero(taken) ? " beside those of its group" : "";
    if (present < MAX(wanted, 1))
        return FAIL(error, ERROR_UNSUPPORTED, "needs %d core%s%s%s, and the node has %d",
                    MAX(wanted, 1), plural((guint64)MAX(wanted, 1)), place, others, present);
    return FAIL(error, ERROR_WITHHELD,
                "needs %d core%s%s%s, and its rank may use %d: use " MORE_CORES "%s",
                MAX(wanted, 1), plural((guint64)MAX(wanted, 1)), place, others, found,
                numa == NUMA_NEAR && place[0] ? "; or set numa: any" : "");
}

bool place_worker(Site site, const Value *conditions, Bitmap *taken, Placement *placement,
                  GError **error) {
    const uint64_t numa = conditions[CONDITION_NUMA].whole;
    const int wanted = (int)MIN(conditions[CONDITION_HOST_CORES].real, G_MAXINT);
    if (site.topology->cpus->len == 0 || hwloc_bitmap_iszero(site.allowed))
        return (numa != NUMA_FAR && !wanted) ||
               FAIL(error, ERROR_UNSUPPORTED, "hwloc could not describe the node's cores");
    const Home home = home_of(site);
    if (numa == NUMA_FAR && !is_known(home))
        return FAIL(error, ERROR_UNSUPPORTED, "nowhere is far: %s",
                    home.has_other_nodes ? "the device's NUMA node is not known"
                                         : "the node has one NUMA node");

    g_autoptr(Bitmap) cpus = hwloc_bitmap_alloc();
    g_autoptr(Bitmap) nodes = hwloc_bitmap_alloc();
    const int found = choose(site, numa, wanted, taken, cpus, nodes);
    if (found < MAX(wanted, 1))
        return explain_lack(site, numa, wanted, found, taken, error);
    g_autofree char *cpu_list = bitmap_list(cpus), *node_list = bitmap_list(nodes);
    SET_TEXT(placement->cpus, cpu_list);
    SET_TEXT(placement->memory_nodes, node_list);
    return true;
}
