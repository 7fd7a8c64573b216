#include "topology/topology.h"
#include "base/text.h"
#include "cli/output.h"
#include "run/discovery.h"
#include "topology/discover.h"

#include <string.h>

static json_t *address_cell(const TopologyNode *part) {
    return json_text(part ? part->pci_address : NULL);
}

static json_t *number_cell(int number) {
    return number >= 0 ? json_integer(number) : json_null();
}

static int count_below(const Topology *topology, const TopologyNode *above, TopologyNodeKind kind) {
    int count = 0;
    for (guint i = 0; i < topology->nodes->len; i++) {
        const TopologyNode *part = topology_node(topology, i);
        count +=
            part->kind == (int)kind && (!above || topology_node_is_below(topology, part, above));
    }
    return count;
}

// Returns the summed link bandwidth of the cards below a port or switch, divided by the bandwidth
// of its own link. Returns 0 if any bandwidth is unknown.
static double oversubscription(const Topology *topology, const TopologyNode *above) {
    double demand = 0;
    const TopologyNode *previous = NULL;
    for (guint i = 0; above && above->link_gbs > 0 && i < topology->nodes->len; i++) {
        const TopologyNode *part = topology_node(topology, i);
        if (part->kind < TOPOLOGY_GPU || !topology_node_is_below(topology, part, above))
            continue;
        if (part->link_gbs == 0)
            return 0;
        // The functions of one card, such as a network card's ports, have one link between them.
        if (!previous ||
            strncmp(previous->pci_address, part->pci_address, strcspn(part->pci_address, ".")) != 0)
            demand += part->link_gbs;
        previous = part;
    }
    return demand > 0 ? demand / above->link_gbs : 0;
}

static char *part_label(const Topology *topology, const TopologyNode *part) {
    GString *label = g_string_new(NULL);
    for (const TopologyNode *above = part; (above = topology_node_parent(topology, above));)
        g_string_append(label, "  ");
    g_string_append_printf(label, "%s ", topology_node_kind_names[part->kind]);
    if (part->kind == TOPOLOGY_SOCKET)
        g_string_append_printf(label, "%d", part->socket);
    g_string_append(label, part->pci_address);
    return g_string_free(label, false);
}

static void list_tree(const Topology *topology, Output *output) {
    static const char *const columns[] = {"part",     "name", "numa_node",        "cores",
                                          "link_gbs", "gpus", "oversubscription", NULL};
    static const Section section = {"tree", columns};
    output_begin(output, &section);
    for (guint i = 0; i < topology->nodes->len; i++) {
        const TopologyNode *part = topology_node(topology, i);
        g_autofree char *label = part_label(topology, part);
        output_row(output, json_pack("[s o o o o o o]", label, json_text_or_null(part->name),
                                     number_cell(part->numa_node),
                                     number_cell(part->cores ? part->cores : -1),
                                     json_number_or_null(part->link_gbs),
                                     number_cell(part->kind < TOPOLOGY_GPU
                                                     ? count_below(topology, part, TOPOLOGY_GPU)
                                                     : -1),
                                     json_number_or_null(oversubscription(topology, part))));
    }
    output_end(output);
}

static void list_gpus(const Topology *topology, Output *output) {
    static const char *const columns[] = {"device",    "pci_address",      "switch",
                                          "root_port", "socket",           "numa_node",
                                          "link_gbs",  "oversubscription", NULL};
    static const Section section = {"gpus", columns};
    output_begin(output, &section);
    for (guint i = 0; i < topology->nodes->len; i++) {
        const TopologyNode *gpu = topology_node(topology, i);
        const TopologyNode *root_port = topology_node_above(topology, gpu, TOPOLOGY_ROOT_PORT);
        if (gpu->kind == TOPOLOGY_GPU)
            output_row(output,
                       json_pack("[o o o o o o o o]", json_text(gpu->name), address_cell(gpu),
                                 address_cell(topology_node_above(topology, gpu, TOPOLOGY_SWITCH)),
                                 address_cell(root_port), number_cell(gpu->socket),
                                 number_cell(gpu->numa_node), json_number_or_null(gpu->link_gbs),
                                 json_number_or_null(oversubscription(topology, root_port))));
    }
    output_end(output);
}

static json_t *summary(const Topology *topology, guint root_ports, guint sockets) {
    const guint gpus = (guint)count_below(topology, NULL, TOPOLOGY_GPU);
    if (gpus == 0)
        return json_string("There is no GPU in the PCI tree.");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u GPU%s", gpus, plural(gpus));
    if (root_ports)
        g_string_append_printf(text, " under %u root port%s", root_ports, plural(root_ports));
    if (sockets)
        g_string_append_printf(text, " on %u socket%s", sockets, plural(sockets));
    return json_sprintf("%s.", text->str);
}

static void list_verdict(const Topology *topology, Output *output) {
    static const char *const columns[] = {"verdict", NULL};
    static const Section section = {"verdict", columns};
    guint used[TOPOLOGY_GPU] = {0}, unplaced = 0, without_socket = 0;
    const TopologyNode *most_oversubscribed = NULL;
    for (guint i = 0; i < topology->nodes->len; i++) {
        const TopologyNode *part = topology_node(topology, i);
        unplaced +=
            part->kind == TOPOLOGY_GPU && !topology_node_above(topology, part, TOPOLOGY_ROOT_PORT);
        without_socket += part->kind == TOPOLOGY_GPU && part->socket < 0 &&
                          count_below(topology, NULL, TOPOLOGY_SOCKET) > 1;
        if (part->kind >= TOPOLOGY_GPU || count_below(topology, part, TOPOLOGY_GPU) == 0)
            continue;
        used[part->kind]++;
        if (oversubscription(topology, part) >
            MAX(oversubscription(topology, most_oversubscribed), 1.01))
            most_oversubscribed = part;
    }
    output_begin(output, &section);
    output_row(output, json_pack("[o]", summary(topology, used[TOPOLOGY_ROOT_PORT],
                                                used[TOPOLOGY_SOCKET])));
    if (most_oversubscribed)
        output_row(
            output,
            json_pack("[o]", json_sprintf("The cards below %s %s could ask for %.1f times its %.1f "
                                          "GB/s; none is more oversubscribed.",
                                          topology_node_kind_names[most_oversubscribed->kind],
                                          most_oversubscribed->pci_address,
                                          oversubscription(topology, most_oversubscribed),
                                          most_oversubscribed->link_gbs)));
    if (unplaced)
        output_row(output,
                   json_pack("[o]", json_sprintf("The tree has no root port above %u GPU%s, so it "
                                                 "does not show which links are shared.",
                                                 unplaced, plural(unplaced))));
    if (without_socket)
        output_row(output,
                   json_pack("[o]", json_sprintf("The machine has %d sockets, and the tree does "
                                                 "not show the socket of %u GPU%s.",
                                                 count_below(topology, NULL, TOPOLOGY_SOCKET),
                                                 without_socket, plural(without_socket))));
    output_end(output);
}

// Takes the GPUs' names from their drivers, since the kernel knows only their PCI ids.
static void name_gpus(Topology *topology) {
    g_autoptr(Discovery) discovery = discover_devices(DEFAULT_DISCOVERY_SECONDS);
    g_autoptr(GArray) devices = g_array_new(false, false, sizeof(DeviceInfo));
    discovery_collect(discovery, devices);
    topology_adopt_devices(topology, devices);
}

static ExitStatus show_topology(const Arguments *arguments, GError **error) {
    static const char *const names[] = {"tree", "gpus", "verdict", NULL};
    static void (*const lists[])(const Topology *, Output *) = {list_tree, list_gpus, list_verdict};
    const char *wanted = arguments->section;
    g_autoptr(Output) output = open_output(arguments, error);
    if (!output || (wanted && name_find("section", names, wanted, error) < 0))
        return exit_status_for(*error);
    g_autoptr(Topology) topology =
        arguments->xml ? topology_read(arguments->xml, error) : topology_discover(error);
    if (!topology)
        return exit_status_for(*error);
    if (!arguments->xml && count_below(topology, NULL, TOPOLOGY_GPU) > 0)
        name_gpus(topology);
    if (!wanted && !output_is_text(output))
        wanted = "gpus";
    for (int i = 0; names[i]; i++)
        if (!wanted || name_index(names, wanted) == i)
            lists[i](topology, output);
    return output_commit(output, error) ? EXIT_OK : EXIT_FAILED;
}

const Command topology_command = {
    .name = "topology",
    .summary = "Show which GPUs and network cards share a PCIe switch, root port or socket",
    .details =
        "The sections are tree, gpus and verdict. CSV and JSON print one section, by default\n"
        "gpus. Oversubscription is the total link bandwidth of the cards below a switch or\n"
        "port, divided by the bandwidth of that switch's or port's own link.\n",
    .examples = "  gpuvet topology\n"
                "  gpuvet topology --xml offered-server.xml    # from `lstopo offered-server.xml`\n"
                "  gpuvet topology --section tree --format csv\n",
    .options = OPTION_XML | OPTION_SECTION | OPTION_ROWS,
    .run = show_topology,
};
