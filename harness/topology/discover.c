#include "topology/discover.h"

#include "api/pcie.h"
#include "base/input.h"
#include "base/text.h"
#include "base/units.h"
#include "topology/hwloc.h"
#include "topology/pci_names.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_XML_MIB = 16 };

// ATI's Rage XL, Radeon 7000 and ES1000 drive the consoles of older servers.
static bool is_console_chip(const struct hwloc_pcidev_attr_s *pci) {
    return pci->vendor_id == VENDOR_AMD && (pci->device_id == 0x4752 || pci->device_id == 0x5159 ||
                                            pci->device_id == 0x515e || pci->device_id == 0x5969);
}

static bool is_gpu(const struct hwloc_pcidev_attr_s *pci) {
    // A server's management chip is a VGA device too, and Intel's built-in graphics is on bus 0.
    const bool makes_gpus = pci->vendor_id == VENDOR_NVIDIA || pci->vendor_id == VENDOR_AMD ||
                            (pci->vendor_id == VENDOR_INTEL && pci->bus != 0);
    return makes_gpus && !is_console_chip(pci) &&
           (pci->class_id >> 8 == 0x03 ||
            (pci->class_id == 0x1200 && pci->vendor_id == VENDOR_AMD));
}

static bool is_network_card(const struct hwloc_pcidev_attr_s *pci) {
    return pci->class_id >> 8 == 0x02 || pci->class_id == 0x0c06;
}

static bool is_pci(const struct hwloc_obj *object) {
    return object->type == HWLOC_OBJ_PCI_DEVICE ||
           (object->type == HWLOC_OBJ_BRIDGE &&
            object->attr->bridge.upstream_type == HWLOC_OBJ_BRIDGE_PCI);
}

static const struct hwloc_pcidev_attr_s *pci_of(const struct hwloc_obj *object) {
    return object->type == HWLOC_OBJ_BRIDGE ? &object->attr->bridge.upstream.pci
                                            : &object->attr->pcidev;
}

static ShortString address_of(const struct hwloc_obj *object) {
    const struct hwloc_pcidev_attr_s *pci = pci_of(object);
    return pcie_address(pci->domain, pci->bus, pci->dev, pci->func);
}

// The two ends of a link each say how fast it can be.
static double uplink_gbs(HwlocTopology *hwloc, const struct hwloc_obj *object) {
    const struct hwloc_obj *ends[] = {object, object->parent};
    PcieLink best = {0};
    double stated = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ends) && is_pci(ends[i]); i++) {
        const double speed = (double)pci_of(ends[i])->linkspeed;
        stated = speed > 0 && (stated == 0 || speed < stated) ? speed : stated;
        const PcieLink end = hwloc_topology_is_thissystem(hwloc)
                                 ? pcie_read_link(address_of(ends[i]).text, "max")
                                 : (PcieLink){0};
        best = pcie_slower_link(best, end);
    }
    return best.width ? pcie_gbs(best) : stated;
}

// A GPU's model, or a network card's names in the operating system.
static void name_device(TopologyNode *node, hwloc_obj_t object) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (hwloc_obj_t child = object->io_first_child; child; child = child->next_sibling) {
        const char *model = hwloc_obj_get_info_by_name(child, "GPUModel");
        if (node->kind == TOPOLOGY_GPU && model)
            g_string_assign(name, model);
        else if (node->kind == TOPOLOGY_NIC && child->name)
            g_string_append_printf(name, "%s%s", name->len ? " " : "", child->name);
    }
    const char *listed = hwloc_obj_get_info_by_name(object, "PCIDevice");
    g_autofree char *looked_up =
        name->len || listed ? NULL
                            : pci_device_name(pci_of(object)->vendor_id, pci_of(object)->device_id);
    if (name->len || listed || looked_up)
        SET_TEXT(node->name, name->len ? name->str : listed ? listed : looked_up);
    else
        FORMAT_TEXT(node->name, "[%04x:%04x]", pci_of(object)->vendor_id,
                    pci_of(object)->device_id);
}

// The one socket or NUMA node that holds all these processors, or -1.
static int index_containing(HwlocTopology *hwloc, hwloc_obj_type_t type, const HwlocBitmap *cpus) {
    for (hwloc_obj_t object = NULL; (object = hwloc_get_next_obj_by_type(hwloc, type, object));)
        if (!hwloc_bitmap_iszero(cpus) && hwloc_bitmap_isincluded(cpus, object->cpuset))
            return (int)(object->os_index == HWLOC_UNKNOWN_INDEX ? object->logical_index
                                                                 : object->os_index);
    return -1;
}

// Returns the GPU of a card whose own upstream port is `bridge`, or NULL for any other object.
static hwloc_obj_t gpu_behind_own_bridges(hwloc_obj_t bridge) {
    hwloc_obj_t found = NULL;
    for (hwloc_obj_t port = bridge->io_first_child; port; port = port->next_sibling)
        for (hwloc_obj_t child = port->io_first_child; child; child = child->next_sibling) {
            if (child->type != HWLOC_OBJ_PCI_DEVICE || is_network_card(pci_of(child)))
                return NULL;
            const struct hwloc_pcidev_attr_s *pci = pci_of(child);
            if (!is_gpu(pci))
                continue;
            if (found ||
                !pcie_is_own_bridge(pci->vendor_id, pci->class_id, pci_of(port)->vendor_id) ||
                !pcie_is_own_bridge(pci->vendor_id, pci->class_id, pci_of(bridge)->vendor_id))
                return NULL;
            found = child;
        }
    return found;
}

// Below a root port, bridges come in twos: a switch's upstream port, and one of its downstream
// ports. `bridges` counts those above the object. Only paths to a GPU or a network card are kept.
static void add_below(Topology *topology, HwlocTopology *hwloc, hwloc_obj_t object,
                      TopologyNode inherited, int bridges) {
    const guint position = topology->nodes->len;
    const struct hwloc_obj *link_end = object;
    hwloc_obj_t gpu = bridges % 2 == 1 && object->type == HWLOC_OBJ_BRIDGE
                          ? gpu_behind_own_bridges(object)
                          : NULL;
    object = gpu ? gpu : object;
    const bool is_bridge = is_pci(object) && object->type == HWLOC_OBJ_BRIDGE;
    const bool is_device = object->type == HWLOC_OBJ_PCI_DEVICE;
    if (is_device && !is_gpu(pci_of(object)) && !is_network_card(pci_of(object)))
        return;
    if (is_device || (is_bridge && (bridges == 0 || bridges % 2 == 1))) {
        TopologyNode node = inherited;
        node.kind = is_bridge ? (bridges ? TOPOLOGY_SWITCH : TOPOLOGY_ROOT_PORT)
                              : (is_gpu(pci_of(object)) ? TOPOLOGY_GPU : TOPOLOGY_NIC);
        node.model =
            (int)((unsigned)(pci_of(object)->vendor_id & 0x7fff) << 16 | pci_of(object)->device_id);
        node.link_gbs = uplink_gbs(hwloc, link_end);
        SET_TEXT(node.pci_address, address_of(object).text);
        if (is_device)
            name_device(&node, object);
        g_array_append_val(topology->nodes, node);
        inherited.parent = (int)position;
    }
    if (is_device)
        return;
    const guint own_end = topology->nodes->len;
    for (hwloc_obj_t child = object->io_first_child; child; child = child->next_sibling)
        add_below(topology, hwloc, child, inherited, bridges + is_bridge);
    if (topology->nodes->len == own_end)
        g_array_set_size(topology->nodes, position);
    else if (is_bridge && bridges == 0) // the same link, seen from both its ends
        topology_node(topology, position)->link_gbs = topology_node(topology, own_end)->link_gbs;
}

// Adds the host bridges of one socket or, if `socket` is -1, those whose socket is unknown.
static void add_host_bridges(Topology *topology, HwlocTopology *hwloc, int socket, int parent) {
    for (hwloc_obj_t bridge = NULL; (bridge = hwloc_get_next_bridge(hwloc, bridge));) {
        const HwlocBitmap *near = bridge->parent->cpuset;
        if (near && index_containing(hwloc, HWLOC_OBJ_PACKAGE, near) == socket)
            add_below(
                topology, hwloc, bridge,
                (TopologyNode){.parent = parent,
                               .socket = socket,
                               .numa_node = index_containing(hwloc, HWLOC_OBJ_NUMANODE, near)},
                0);
    }
}

static void add_cpus(Topology *topology, HwlocTopology *hwloc) {
    for (hwloc_obj_t thread = NULL;
         (thread = hwloc_get_next_obj_by_type(hwloc, HWLOC_OBJ_PU, thread));) {
        const struct hwloc_obj *core =
            hwloc_get_ancestor_obj_by_type(hwloc, HWLOC_OBJ_CORE, thread);
        const Cpu cpu = {.number = (int)thread->os_index,
                         .core = (int)(core ? core : thread)->logical_index,
                         .socket = index_containing(hwloc, HWLOC_OBJ_PACKAGE, thread->cpuset),
                         .numa_node = index_containing(hwloc, HWLOC_OBJ_NUMANODE, thread->cpuset)};
        g_array_append_val(topology->cpus, cpu);
    }
}

static Topology *topology_from_hwloc(HwlocTopology *hwloc) {
    Topology *topology = topology_new();
    add_cpus(topology, hwloc);
    for (hwloc_obj_t package = NULL;
         (package = hwloc_get_next_obj_by_type(hwloc, HWLOC_OBJ_PACKAGE, package));) {
        const char *model = hwloc_obj_get_info_by_name(package, "CPUModel");
        TopologyNode socket = {
            .kind = TOPOLOGY_SOCKET,
            .parent = -1,
            .socket = index_containing(hwloc, HWLOC_OBJ_PACKAGE, package->cpuset),
            .numa_node = index_containing(hwloc, HWLOC_OBJ_NUMANODE, package->cpuset),
            .cores =
                hwloc_get_nbobjs_inside_cpuset_by_type(hwloc, package->cpuset, HWLOC_OBJ_CORE)};
        SET_TEXT(socket.name, model ? model : "");
        g_array_append_val(topology->nodes, socket);
        if (socket.socket >= 0)
            add_host_bridges(topology, hwloc, socket.socket, (int)topology->nodes->len - 1);
    }
    add_host_bridges(topology, hwloc, -1, -1);
    return topology;
}

// Where several GPUs are equally near, the ports of one kind take them in turn.
static void find_nearest_gpu(const Topology *topology, guint position) {
    NetworkPort *ports = &g_array_index(topology->ports, NetworkPort, 0), *port = &ports[position];
    const TopologyNode *card = topology_find(topology, port->pci_address);
    int most_shared = 0, fewest_ports = 0;
    for (guint i = 0; i < topology->nodes->len; i++) {
        const TopologyNode *gpu = topology_node(topology, i);
        if (gpu->kind != TOPOLOGY_GPU)
            continue;
        const int shared = topology_common_ancestors(topology, card, gpu);
        int its_ports = 0;
        for (const NetworkPort *other = ports; other < port; other++)
            its_ports += g_str_equal(other->nearest_gpu, gpu->pci_address) &&
                         g_str_equal(other->kind, port->kind) &&
                         g_str_equal(other->state, port->state);
        if (shared > most_shared || (shared == most_shared && its_ports < fewest_ports)) {
            most_shared = shared;
            fewest_ports = its_ports;
            SET_TEXT(port->nearest_gpu, gpu->pci_address);
        }
    }
}

Topology *topology_discover(GError **error) {
    g_autoptr(HwlocTopology) hwloc = load_hwloc_topology(LOAD_DEVICES, NULL, error);
    if (!hwloc)
        return NULL;
    Topology *topology = topology_from_hwloc(hwloc);
    network_list_ports(topology->ports);
    for (guint i = 0; i < topology->ports->len; i++)
        find_nearest_gpu(topology, i);
    return topology;
}

static void check_root_element(GMarkupParseContext *context, const char *element,
                               const char **names, const char **values, void *unused G_GNUC_UNUSED,
                               GError **error) {
    if (g_markup_parse_context_get_element_stack(context)->next)
        return;
    const int version = name_index(names, "version");
    if (!g_str_equal(element, "topology"))
        FAIL(error, ERROR_INPUT,
             "the root element is <%.40s>, so this is not an hwloc topology: write one with "
             "`lstopo FILE.xml`",
             element);
    else if (version >= 0 && g_ascii_strtod(values[version], NULL) >= (HWLOC_API_VERSION >> 16) + 1)
        FAIL(error, ERROR_INPUT,
             "hwloc %s cannot read XML of version %.10s: write it with `lstopo --export-xml-flags "
             "v2`",
             HWLOC_VERSION, values[version]);
}

// hwloc reports neither the location nor the cause of an error in the XML.
static bool check_markup(const char *path, const char *xml, GError **error) {
    static const GMarkupParser parser = {.start_element = check_root_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);
    g_autoptr(GError) problem = NULL;
    if (g_markup_parse_context_parse(context, xml, -1, &problem) &&
        g_markup_parse_context_end_parse(context, &problem))
        return true;
    int line = 0, column = 0;
    g_markup_parse_context_get_position(context, &line, &column);
    const char *cause = problem->domain == G_MARKUP_ERROR ? strstr(problem->message, ": ") : NULL;
    return FAIL_AT(error, ((FileLocation){path, (size_t)line, (size_t)column}), "%s%s",
                   cause ? "this is not well-formed XML" : problem->message, cause ? cause : "");
}

// hwloc aborts on some files that contradict themselves, so a child tries first.
static bool is_loadable(const char *xml) {
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        alarm(20);
        HwlocTopology *hwloc = load_hwloc_topology(LOAD_DEVICES, xml, NULL);
        _exit(hwloc && topology_from_hwloc(hwloc) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

Topology *topology_read(const char *path, GError **error) {
    g_autofree char *text = read_user_file_within(path, LARGEST_XML_MIB, error);
    if (!text || !check_markup(path, text, error))
        return NULL;
    // hwloc's own parser takes a carriage return, or a blank first line, for a fault.
    char *xml = g_strchug(g_strdelimit(text, "\r", ' '));
    if (!is_loadable(xml)) {
        FAIL(error, ERROR_INPUT,
             "%s: hwloc %s cannot load this XML as a topology; HWLOC_XML_VERBOSE=1 lstopo -i FILE "
             "says why",
             path, HWLOC_VERSION);
        return NULL;
    }
    g_autoptr(HwlocTopology) hwloc = load_hwloc_topology(LOAD_DEVICES, xml, error);
    return hwloc ? topology_from_hwloc(hwloc) : NULL;
}
