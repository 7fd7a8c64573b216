// The files are those of the kernel's sysfs-class-infiniband, sysfs-class-net and
// sysfs-class-net-statistics, in Documentation/ABI.
#include "topology/network.h"

#include "api/pcie.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"

#include <math.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <stdlib.h>
#include <string.h>

const Field network_port_fields[] = {FIELD(NetworkPort, name),
                                     FIELD(NetworkPort, kind),
                                     FIELD(NetworkPort, state),
                                     FIELD(NetworkPort, interface),
                                     FIELD(NetworkPort, model),
                                     FIELD(NetworkPort, firmware),
                                     FIELD(NetworkPort, pci_address),
                                     FIELD(NetworkPort, nearest_gpu),
                                     FIELD(NetworkPort, rate_gbps),
                                     FIELD(NetworkPort, lanes),
                                     FIELD(NetworkPort, generation),
                                     FIELD(NetworkPort, width),
                                     FIELD(NetworkPort, max_generation),
                                     FIELD(NetworkPort, max_width),
                                     {0}};

// Where sysfs describes one port.
typedef struct {
    char *name;
    char *card;            // the folder of its PCI device
    char *rdma_device;     // class/infiniband/DEVICE, or NULL for a plain Ethernet port
    char *rdma_port;       // that folder's ports/NUMBER, or NULL
    GPtrArray *interfaces; // folders of class/net; an InfiniBand port has one for each partition
} PortFolders;

static void port_folders_free(void *pointer) {
    PortFolders *folders = pointer;
    g_free(folders->name);
    g_free(folders->card);
    g_free(folders->rdma_device);
    g_free(folders->rdma_port);
    g_ptr_array_unref(folders->interfaces);
    g_free(folders);
}

static bool has_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static int compare_paths(const void *left, const void *right) {
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

// Returns the paths of what is in `parent`/`name`, with mlx5_2 before mlx5_10.
static GPtrArray *list_folder(const char *parent, const char *name) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry = NULL; folder && (entry = g_dir_read_name(folder));)
        g_ptr_array_add(paths, g_build_filename(path, entry, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static const char *last_part(const char *path) {
    return strrchr(path, '/') + 1;
}

// Returns the folder of the PCI device that a class's entry belongs to. Returns NULL for a bridge,
// a USB adapter or the like, and for a virtual function, whose port its parent already shows.
static char *find_card(const char *entry) {
    g_autofree char *link = g_build_filename(entry, "device", NULL);
    g_autofree char *card = realpath(link, NULL);
    if (card && g_str_has_prefix(last_part(card), "virtio"))
        *strrchr(card, '/') = '\0';
    return card &&
                   g_regex_match_simple("/[0-9a-f]{4,}:[0-9a-f]{2}:[0-9a-f]{2}\\.[0-7]$", card, 0,
                                        0) &&
                   !has_file(card, "physfn")
               ? g_steal_pointer(&card)
               : NULL;
}

static PortFolders *add_port(GPtrArray *ports, const char *name, const char *card) {
    PortFolders *folders = g_new(PortFolders, 1);
    *folders = (PortFolders){.name = g_strdup(name),
                             .card = g_strdup(card),
                             .interfaces = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(ports, folders);
    return folders;
}

static void add_rdma_ports(GPtrArray *ports, const char *device) {
    g_autofree char *card = find_card(device);
    g_autoptr(GPtrArray) numbered = list_folder(device, "ports");
    for (guint i = 0; card && i < numbered->len; i++) {
        const char *port = numbered->pdata[i];
        g_autofree char *name = g_strconcat(last_part(device), ":", last_part(port), NULL);
        PortFolders *folders = add_port(ports, name, card);
        folders->rdma_device = g_strdup(device);
        folders->rdma_port = g_strdup(port);
    }
}

// Where one PCI device has several RDMA ports, an interface's dev_port counts them from 0.
static PortFolders *find_rdma_port(const GPtrArray *ports, const char *card,
                                   const char *interface) {
    const double wanted = read_system_number(interface, "dev_port");
    PortFolders *found = NULL;
    for (guint i = 0, number = 0; i < ports->len; i++) {
        PortFolders *folders = ports->pdata[i];
        if (!folders->rdma_port || !g_str_equal(folders->card, card))
            continue;
        if (!found || number == wanted)
            found = folders;
        number++;
    }
    return found;
}

static void add_interface(GPtrArray *ports, const char *interface) {
    g_autofree char *card = find_card(interface);
    PortFolders *folders = card ? find_rdma_port(ports, card, interface) : NULL;
    if (card && !folders && read_system_number(interface, "type") == ARPHRD_ETHER &&
        !has_file(interface, "phy80211"))
        folders = add_port(ports, last_part(interface), card);
    if (folders)
        g_ptr_array_add(folders->interfaces, g_strdup(interface));
}

static GPtrArray *find_ports(void) {
    const char *root = sysfs_root();
    GPtrArray *ports = g_ptr_array_new_with_free_func(port_folders_free);
    g_autoptr(GPtrArray) devices = list_folder(root, "class/infiniband");
    g_autoptr(GPtrArray) interfaces = list_folder(root, "class/net");
    for (guint i = 0; i < devices->len; i++)
        add_rdma_ports(ports, devices->pdata[i]);
    for (guint i = 0; i < interfaces->len; i++)
        add_interface(ports, interfaces->pdata[i]);
    return ports;
}

static const char *kind_of(const PortFolders *folders) {
    if (!folders->rdma_port)
        return "ethernet";
    g_autofree char *layer = read_system_file(folders->rdma_port, "link_layer");
    return g_str_equal(layer, "InfiniBand") ? "infiniband"
           : g_str_equal(layer, "Ethernet") ? "roce"
                                            : "rdma";
}

// The files read "4: ACTIVE", "3: Disabled" and "400 Gb/sec (4X NDR)".
static void describe_rdma_port(const PortFolders *folders, NetworkPort *port) {
    enum { INIT = 2, ARMED, ACTIVE, ACTIVE_DEFER, PHYSICALLY_DISABLED = 3 };
    const double state = read_system_number(folders->rdma_port, "state");
    SET_TEXT(port->state,
             state == ACTIVE || state == ACTIVE_DEFER ? "active"
             : state == INIT || state == ARMED        ? "initializing"
             : read_system_number(folders->rdma_port, "phys_state") == PHYSICALLY_DISABLED
                 ? "disabled"
                 : "down");
    g_autofree char *rate = read_system_file(folders->rdma_port, "rate"),
                    *firmware = read_system_file(folders->rdma_device, "fw_ver"),
                    *board = read_system_file(folders->rdma_device, "board_id");
    SET_TEXT(port->firmware, g_strstrip(firmware));
    SET_TEXT(port->model, g_strstrip(board));
    port->rate_gbps = g_ascii_isdigit(rate[0]) ? g_ascii_strtod(rate, NULL) : 0;
    // On Ethernet, the kernel makes up a number of lanes that gives about the right rate.
    if (strchr(rate, '(') && g_str_equal(port->kind, "infiniband"))
        port->lanes = (int)g_ascii_strtoull(strchr(rate, '(') + 1, NULL, 10);
}

static const char *ethernet_state(const char *interface) {
    g_autofree char *flags = read_system_file(interface, "flags");
    return read_system_number(interface, "carrier") == 1 ? "active"
           : g_ascii_strtoull(flags, NULL, 16) & IFF_UP  ? "down"
                                                         : "disabled";
}

static void describe_card(const char *card, NetworkPort *port) {
    SET_TEXT(port->pci_address, last_part(card));
    g_autofree char *vendor = read_system_file(card, "vendor"),
                    *device = read_system_file(card, "device");
    if (!port->model[0] && g_str_has_prefix(vendor, "0x") && g_str_has_prefix(device, "0x"))
        FORMAT_TEXT(port->model, "%s:%s", vendor + 2, device + 2);
    const PcieLink now = pcie_read_link_in(card, "current"), best = pcie_read_link_in(card, "max");
    port->generation = now.generation;
    port->width = now.width;
    port->max_generation = best.generation;
    port->max_width = best.width;
}

static NetworkPort describe_port(const PortFolders *folders) {
    const char *interface = folders->interfaces->len ? folders->interfaces->pdata[0] : NULL;
    NetworkPort port = {0};
    SET_TEXT(port.name, folders->name);
    SET_TEXT(port.kind, kind_of(folders));
    SET_TEXT(port.interface, interface ? last_part(interface) : "");
    if (folders->rdma_port)
        describe_rdma_port(folders, &port);
    else
        SET_TEXT(port.state, ethernet_state(interface));
    const double megabits = interface && !port.lanes ? read_system_number(interface, "speed") : 0;
    // Some drivers give an unknown speed as the largest number of 16 or 32 bits.
    if (megabits > 0 && megabits != UINT16_MAX && megabits < INT32_MAX)
        port.rate_gbps = megabits / 1000;
    // A port without a link shows a default rate.
    if (!g_str_equal(port.state, "active"))
        port.rate_gbps = port.lanes = 0;
    describe_card(folders->card, &port);
    return port;
}

void network_list_ports(GArray *ports) {
    g_autoptr(GPtrArray) found = find_ports();
    for (guint i = 0; i < found->len; i++) {
        const NetworkPort port = describe_port(found->pdata[i]);
        g_array_append_val(ports, port);
    }
}

static void add_count(json_t *counters, const char *name, double count) {
    if (isfinite(count))
        json_put(counters, name,
                 json_real(json_number_value(json_object_get(counters, name)) + count));
}

static json_t *read_port_counters(const PortFolders *folders) {
    // These count damaged signals. Discarded packets are left out, since congestion causes them.
    static const char *const infiniband_errors[] = {
        "counters/symbol_error", "counters/port_rcv_errors", "counters/link_error_recovery",
        "counters/local_link_integrity_errors"};
    enum { BYTES_IN_A_WORD = 4 };
    json_t *counters = json_pack("{sf}", "seconds", clock_now());
    const bool is_infiniband = g_str_equal(kind_of(folders), "infiniband");
    if (folders->rdma_port)
        add_count(counters, "sent_bytes",
                  BYTES_IN_A_WORD *
                      read_system_number(folders->rdma_port, "counters/port_xmit_data"));
    for (guint i = 0; i < folders->interfaces->len; i++)
        add_count(counters, "ip_bytes",
                  read_system_number(folders->interfaces->pdata[i], "statistics/tx_bytes"));
    if (is_infiniband) {
        for (size_t i = 0; i < G_N_ELEMENTS(infiniband_errors); i++)
            add_count(counters, "errors",
                      read_system_number(folders->rdma_port, infiniband_errors[i]));
        add_count(counters, "link_downs",
                  read_system_number(folders->rdma_port, "counters/link_downed"));
    } else if (folders->interfaces->len) {
        const char *interface = folders->interfaces->pdata[0];
        add_count(counters, "errors", read_system_number(interface, "statistics/rx_crc_errors"));
        add_count(counters, "link_downs", read_system_number(interface, "carrier_down_count"));
    }
    return counters;
}

json_t *network_read_counters(void) {
    g_autoptr(GPtrArray) found = find_ports();
    json_t *ports = json_object();
    for (guint i = 0; i < found->len; i++) {
        const PortFolders *folders = found->pdata[i];
        json_put(ports, folders->name, read_port_counters(folders));
    }
    return ports;
}

static json_t *rises(const json_t *before, json_t *after) {
    json_t *risen = json_object(), *count = NULL;
    const char *name = NULL;
    json_object_foreach (after, name, count) {
        const json_t *earlier = json_object_get(before, name);
        if (earlier && json_number_value(count) >= json_number_value(earlier))
            json_put(risen, name, json_real(json_number_value(count) - json_number_value(earlier)));
    }
    return risen;
}

json_t *network_counters_since(const json_t *before) {
    g_autoptr(json_t) after = network_read_counters();
    json_t *ports = json_object(), *counters = NULL;
    const char *name = NULL;
    json_object_foreach (after, name, counters) {
        if (json_object_get(before, name))
            json_put(ports, name, rises(json_object_get(before, name), counters));
    }
    return ports;
}
