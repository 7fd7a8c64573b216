// AMD's OpenCL gives a GPU's bus, device and function, and no PCI domain. The kernel's compute
// driver, KFD, lists the GPUs with their domains, in the order in which ROCm numbers them.
#include "backends/opencl/vendors.h"

#include "api/pcie.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    guint index; // in ROCR_VISIBLE_DEVICES
    unsigned domain, location;
    uint64_t unique_id;
} KfdGpu;

static uint64_t property(const char *properties, const char *name) {
    g_autofree char *start = g_strconcat("\n", name, " ", NULL);
    const char *line = strstr(properties, start);
    return line ? g_ascii_strtoull(line + strlen(start), NULL, 10) : 0;
}

// The kernel refuses to show the properties of a GPU that a control group hides.
static GArray *list_gpus(void) {
    GArray *gpus = g_array_new(false, true, sizeof(KfdGpu));
    for (int node = 0;; node++) {
        g_autofree char *folder =
            g_strdup_printf("%s/class/kfd/kfd/topology/nodes/%d", sysfs_root(), node);
        g_autofree char *path = g_build_filename(folder, "properties", NULL), *text = NULL;
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return gpus;
        if (!g_file_get_contents(path, &text, NULL, NULL) || property(text, "simd_count") == 0)
            continue;
        const KfdGpu gpu = {gpus->len, (unsigned)property(text, "domain"),
                            (unsigned)property(text, "location_id") & 0xffff,
                            property(text, "unique_id")};
        g_array_append_val(gpus, gpu);
    }
}

static ShortString uuid_of(const KfdGpu *gpu) {
    ShortString uuid;
    FORMAT_TEXT(uuid.text, "GPU-%016" G_GINT64_MODIFIER "x", gpu->unique_id);
    return uuid;
}

// Returns the position in `gpus` that an index or the start of a UUID names, or -1.
static int position_of(const GArray *gpus, const char *entry) {
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(entry, 10, 0, G_MAXINT, &index, NULL))
        return index < gpus->len ? (int)index : -1;
    for (guint i = 0; strlen(entry) > strlen("GPU-") && i < gpus->len; i++)
        if (g_ascii_strncasecmp(uuid_of(&g_array_index(gpus, KfdGpu, i)).text, entry,
                                strlen(entry)) == 0)
            return (int)i;
    return -1;
}

// Returns the GPUs that the variable lets through, in its order. A bad entry ends the list.
static GArray *select_gpus(GArray *gpus, const char *variable) {
    const char *list = getenv(variable);
    if (!list || !list[0])
        return g_array_ref(gpus);
    GArray *selected = g_array_new(false, true, sizeof(KfdGpu));
    g_auto(GStrv) entries = g_strsplit(list, ",", -1);
    int position = 0;
    for (char **entry = entries; *entry && (position = position_of(gpus, g_strstrip(*entry))) >= 0;
         entry++)
        g_array_append_vals(selected, &g_array_index(gpus, KfdGpu, position), 1);
    return selected;
}

static ShortString address_of(unsigned domain, unsigned location) {
    return pcie_address(domain, location >> 8, location >> 3 & 0x1f, location & 7);
}

static bool is_at(const KfdGpu *gpu, const DeviceInfo *device) {
    return g_str_equal(address_of(0, gpu->location).text, device->pci_address) ||
           g_str_equal(address_of(gpu->domain, gpu->location).text, device->pci_address);
}

// The bus tells most GPUs apart. Those that differ only in their domain are told by their order.
static bool find_gpu(GArray *gpus, const DeviceInfo *device, guint position, KfdGpu *found) {
    guint matches = 0;
    for (guint i = 0; i < gpus->len; i++)
        if (is_at(&g_array_index(gpus, KfdGpu, i), device) && matches++ == 0)
            *found = g_array_index(gpus, KfdGpu, i);
    if (matches <= 1)
        return matches == 1;
    g_autoptr(GArray) of_runtime = select_gpus(gpus, "ROCR_VISIBLE_DEVICES");
    g_autoptr(GArray) of_opencl = select_gpus(of_runtime, "GPU_DEVICE_ORDINAL");
    if (position >= of_opencl->len)
        return false;
    *found = g_array_index(of_opencl, KfdGpu, position);
    return is_at(found, device);
}

static bool has_own_id(const GArray *gpus, const KfdGpu *gpu) {
    guint holders = 0;
    for (guint i = 0; i < gpus->len; i++)
        holders += g_array_index(gpus, KfdGpu, i).unique_id == gpu->unique_id;
    return gpu->unique_id != 0 && holders == 1;
}

// The partitions of a card are numbered in place of the PCI function. Their name keeps them from
// being held to the whole card's data sheet.
static bool name_partition(DeviceInfo *device, const KfdGpu *gpu) {
    g_autofree char *card = pcie_device_folder(address_of(gpu->domain, gpu->location & ~7U).text);
    g_autofree char *mode = read_system_file(card, "current_compute_partition");
    if (!g_str_has_suffix(mode, "PX") || g_str_equal(mode, "SPX"))
        return false;
    g_autofree char *name = g_strdup_printf("%s %s partition", device->name, mode);
    SET_TEXT(device->name, name);
    return true;
}

void amd_identify(DeviceInfo *device, guint position) {
    g_autoptr(GArray) gpus = list_gpus();
    KfdGpu gpu = {0};
    if (gpus->len == 0)
        return;
    if (!find_gpu(gpus, device, position, &gpu)) {
        device->pci_address[0] = '\0'; // or another card's sensors would pass for this one's
        return;
    }
    SET_TEXT(device->pci_address, address_of(gpu.domain, gpu.location).text);
    device->is_partition = name_partition(device, &gpu);
    if (!device->is_partition && has_own_id(gpus, &gpu)) {
        SET_TEXT(device->id, uuid_of(&gpu).text);
        SET_TEXT(device->selector, device->id);
    } else {
        FORMAT_TEXT(device->selector, "%u", gpu.index);
    }
}
