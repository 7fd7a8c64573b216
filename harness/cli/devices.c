#include "base/interrupt.h"
#include "base/text.h"
#include "cli/output.h"
#include "run/discovery.h"

static json_t *usable_backends(const Discovery *discovery, const DeviceInfo *device, guint index) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (BackendId backend = 0, chosen = 0; backend < BACKEND_COUNT; backend++) {
        g_autoptr(GError) why = NULL;
        if (discovery_choose_backend(discovery, device, backend, &chosen, &why))
            g_string_append_printf(names, "%s%s", names->len ? " " : "", backend_names[backend]);
        else if (!discovery->backends[backend].problem[0] &&
                 (device->is_nvidia || backend != BACKEND_CUDA))
            log_notice("no %s on device %u: %s", backend_names[backend], index, why->message);
    }
    return json_text(names->str);
}

static json_t *device_row(const Discovery *discovery, const DeviceInfo *device, guint index) {
    g_autofree char *link =
        device->link_generation
            ? g_strdup_printf("PCIe %d.0 x%d", device->link_generation, device->link_width)
            : NULL;
    return json_pack(
        "[i o o o o o o o I o o o o o]", (int)index, json_text(device->name),
        json_text(device->kind), usable_backends(discovery, device, index), json_text(device->id),
        json_text_or_null(device->pci_address),
        device->numa_node >= 0 ? json_integer(device->numa_node) : json_null(), json_text(link),
        (json_int_t)device->memory_bytes, json_number_or_null(device->peak_fp32),
        json_number_or_null(device->peak_fp64), json_number_or_null(device->peak_memory),
        json_number_or_null(device_peak_link(device)), json_text_or_null(device->driver));
}

static ExitStatus list_devices(const Arguments *arguments, GError **error) {
    static const char *const columns[] = {"index",
                                          "device",
                                          "kind",
                                          "backends",
                                          "device_id",
                                          "pci_address",
                                          "numa_node",
                                          "link",
                                          "memory_bytes",
                                          "peak_fp32_gflops",
                                          "peak_fp64_gflops",
                                          "peak_memory_gbs",
                                          "peak_link_gbs",
                                          "driver",
                                          NULL};
    static const Section section = {.columns = columns};
    g_autoptr(Output) output = open_output(arguments, error);
    if (!output)
        return exit_status_for(*error);
    interrupt_block();
    g_autoptr(Discovery) discovery = discover_devices(DEFAULT_DISCOVERY_SECONDS);
    if (interrupt_pending())
        return EXIT_INCOMPLETE;
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (discovery->backends[backend].problem[0])
            log_notice("%s is unavailable: %s", backend_names[backend],
                       discovery->backends[backend].problem);

    g_autoptr(GArray) devices = g_array_new(false, false, sizeof(DeviceInfo));
    discovery_collect(discovery, devices);
    output_begin(output, &section);
    for (guint i = 0; i < devices->len; i++)
        output_row(output, device_row(discovery, &g_array_index(devices, DeviceInfo, i), i));
    output_end(output);
    return output_commit(output, error) ? EXIT_OK : EXIT_FAILED;
}

const Command devices_command = {
    .name = "devices",
    .summary = "List this machine's devices, with their back ends and peak rates",
    .details =
        "To choose a device in a job file, give its index, device_id or PCI address under the\n"
        "key `devices`. If a back end is unavailable, standard error says why.\n",
    .examples = "  gpuvet devices\n"
                "  gpuvet devices --format json\n",
    .options = OPTION_ROWS,
    .run = list_devices,
};
