#include "topology/topology.h"

#include "base/text.h"

const char *const part_kind_names[] = {"socket", "root port", "switch", "gpu", "nic", NULL};

const Field part_fields[] = {FIELD(Part, kind),      FIELD(Part, parent),
                             FIELD(Part, name),      FIELD(Part, pci_address),
                             FIELD(Part, model),     FIELD(Part, socket),
                             FIELD(Part, numa_node), FIELD(Part, cores),
                             FIELD(Part, link_gbs),  {0}};

static const Field cpu_fields[] = {
    FIELD(Cpu, number), FIELD(Cpu, core), FIELD(Cpu, socket), FIELD(Cpu, numa_node), {0}};

Topology *topology_new(void) {
    Topology *topology = g_new(Topology, 1);
    *topology =
        (Topology){g_array_new(false, true, sizeof(Part)), g_array_new(false, true, sizeof(Cpu))};
    return topology;
}

void topology_free(Topology *topology) {
    g_array_unref(topology->parts);
    g_array_unref(topology->cpus);
    g_free(topology);
}

json_t *topology_to_json(const Topology *topology) {
    return json_pack("{so so}", "parts", records_to_json(part_fields, topology->parts), "cpus",
                     records_to_json(cpu_fields, topology->cpus));
}

Topology *topology_from_json(const json_t *json) {
    Topology *topology = topology_new();
    records_from_json(part_fields, json_object_get(json, "parts"), topology->parts, NULL);
    records_from_json(cpu_fields, json_object_get(json, "cpus"), topology->cpus, NULL);
    return topology;
}

void topology_adopt_devices(Topology *topology, const GArray *devices) {
    for (guint i = 0; i < devices->len; i++) {
        const DeviceInfo *device = &g_array_index(devices, DeviceInfo, i);
        Part *part = (Part *)topology_find(topology, device->pci_address);
        if (part)
            SET_TEXT(part->name, device->name);
        if (part && part->link_gbs == 0)
            part->link_gbs = device_peak_link(device);
    }
}

const Part *topology_find(const Topology *topology, const char *pci_address) {
    for (guint i = 0; pci_address[0] && i < topology->parts->len; i++)
        if (g_str_equal(topology_part(topology, i)->pci_address, pci_address))
            return topology_part(topology, i);
    return NULL;
}

const Part *part_parent(const Topology *topology, const Part *part) {
    return part && part->parent >= 0 ? topology_part(topology, (size_t)part->parent) : NULL;
}

const Part *part_above(const Topology *topology, const Part *part, PartKind kind) {
    do
        part = part_parent(topology, part);
    while (part && part->kind != (int)kind);
    return part;
}

bool part_is_below(const Topology *topology, const Part *part, const Part *above) {
    while ((part = part_parent(topology, part)))
        if (part == above)
            return true;
    return false;
}

int parts_in_common(const Topology *topology, const Part *a, const Part *b) {
    int count = 0;
    while ((a = part_parent(topology, a)))
        count += part_is_below(topology, b, a);
    return count;
}
