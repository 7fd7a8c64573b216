#include "spec/device_filter.h"

#include "base/text.h"
#include "spec/yaml_read.h"

#include <string.h>

const char *const device_choice_names[] = {"auto", "gpu", "cpu", "all", NULL};

static const char *bare_uuid(const char *id) {
    return g_ascii_strncasecmp(id, "GPU-", 4) == 0 || g_ascii_strncasecmp(id, "MIG-", 4) == 0
               ? id + 4
               : id;
}

// As lspci or nvidia-smi writes it: 3a:00.0, 0000:3a:00.0 or 00000000:3A:00.0.
static bool parse_pci_address(const char *text, DeviceFilter *filter) {
    if (!strchr(text, ':') ||
        !g_regex_match_simple("^([0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}\\.[0-7]$", text,
                              G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0))
        return false;
    const size_t domain_length = strlen(text) - strlen("3a:00.0");
    g_autofree char *rest = g_ascii_strdown(text + domain_length, -1);
    FORMAT_TEXT(filter->text, "%04x:%s",
                domain_length ? (unsigned)g_ascii_strtoull(text, NULL, 16) : 0, rest);
    return true;
}

static bool read_filter(const YamlNode *node, DeviceFilter *filter, GError **error) {
    const char *text = read_text(node, "devices", error);
    if (!text)
        return false;
    SET_TEXT(filter->text, text);
    if (parse_count(text, &filter->index, NULL)) {
        filter->by = BY_INDEX;
    } else if (parse_pci_address(text, filter)) {
        filter->by = BY_PCI_ADDRESS;
    } else if (g_uuid_string_is_valid(bare_uuid(text)) || strchr(text, '/')) {
        filter->by = BY_ID;
    } else {
        g_autoptr(GError) unknown = NULL;
        name_find("devices", device_choice_names, text, &unknown);
        return FAIL_AT(error, node->location,
                       "%s, or a list in [brackets] of indices, UUIDs or PCI addresses",
                       unknown ? unknown->message : "either one word");
    }
    return true;
}

bool device_filters_read(const YamlNode *node, DeviceChoice *choice, GArray *device_filters,
                         GError **error) {
    if (yaml_list_length(node) == 0)
        return FAIL_AT(error, node->location, "devices is an empty list");
    const int named = name_index(device_choice_names, yaml_list_item(node, 0)->text);
    *choice = named >= 0 ? (DeviceChoice)named : DEVICES_LISTED;
    if (named >= 0)
        return yaml_list_length(node) == 1 ||
               FAIL_AT(error, node->location, "devices: '%s' stands alone",
                       device_choice_names[named]);
    for (size_t i = 0; i < yaml_list_length(node); i++) {
        DeviceFilter filter = {0};
        if (!read_filter(yaml_list_item(node, i), &filter, error))
            return false;
        g_array_append_val(device_filters, filter);
    }
    return true;
}

bool device_filter_matches(const DeviceFilter *filter, const DeviceInfo *device, size_t index) {
    switch (filter->by) {
    case BY_INDEX:
        return filter->index == index;
    case BY_PCI_ADDRESS:
        return g_str_equal(filter->text, device->pci_address);
    case BY_ID:
        return g_ascii_strcasecmp(bare_uuid(filter->text), bare_uuid(device->id)) == 0;
    }
    return false;
}
