#include "spec/override.h"

#include "spec/yaml_read.h"

#include <string.h>

typedef struct {
    YamlDocument *document;
    FileLocation location;
    const YamlNode *value;
} Override;

static const YamlNode *replace(const Override *override, const YamlNode *node, char **path,
                               GError **error);

static bool selects(const char *step, const YamlNode *item, size_t position) {
    uint64_t number = 0;
    if (parse_count(step, &number, NULL))
        return number == position;
    const YamlNode *name = find_key(item, "benchmark");
    return name && g_ascii_strcasecmp(name->text, step) == 0;
}

static const YamlNode *replace_in_list(const Override *override, const YamlNode *list, char **path,
                                       GError **error) {
    YamlNode *copy = yaml_document_add(override->document, YAML_LIST, list->location, "");
    bool found = false;
    for (size_t i = 0; i < yaml_count(list); i++) {
        const YamlNode *item = yaml_item(list, i);
        const bool selected = selects(path[0], item, i);
        if (selected && !(item = replace(override, item, path + 1, error)))
            return NULL;
        found |= selected;
        g_ptr_array_add(copy->items, (YamlNode *)item);
    }
    if (!found)
        FAIL_AT(error, override->location, "the list has no entry '%s'", path[0]);
    return found ? copy : NULL;
}

static const YamlNode *replace_in_map(const Override *override, const YamlNode *map, char **path,
                                      GError **error) {
    const YamlNode *value = replace(override, map ? find_key(map, path[0]) : NULL, path + 1, error);
    if (!value)
        return NULL;
    YamlNode *copy =
        yaml_document_add(override->document, YAML_MAP, (map ? map : value)->location, "");
    g_ptr_array_add(copy->items, yaml_document_add(override->document, YAML_SCALAR,
                                                   override->location, path[0]));
    g_ptr_array_add(copy->items, (YamlNode *)value);
    copy->own_keys = 1;
    for (size_t i = 0; map && i < yaml_count(map); i++) {
        if (g_ascii_strcasecmp(yaml_key(map, i)->text, path[0]) == 0)
            continue;
        g_ptr_array_add(copy->items, (YamlNode *)yaml_key(map, i));
        g_ptr_array_add(copy->items, (YamlNode *)yaml_value(map, i));
        copy->own_keys += i < map->own_keys;
    }
    return copy;
}

// Copies the nodes along the path, since aliases may share them. `node` is NULL for a new key.
static const YamlNode *replace(const Override *override, const YamlNode *node, char **path,
                               GError **error) {
    if (!path[0])
        return override->value;
    if (node && node->kind == YAML_LIST)
        return replace_in_list(override, node, path, error);
    return replace_in_map(override, node && node->kind == YAML_MAP ? node : NULL, path, error);
}

const YamlNode *override_apply(YamlDocument *document, const YamlNode *root, const char *assignment,
                               GError **error) {
    g_autofree char *source = g_strdup_printf("--set %.100s", assignment);
    Override override = {document, {g_string_chunk_insert(document->texts, source), 0, 0}};
    const size_t key_length = strcspn(assignment, "=");
    g_autofree char *key = g_strndup(assignment, key_length);
    g_auto(GStrv) path = g_strsplit(key, ".", MAX_NESTING);
    if (!assignment[key_length] || !path[0] || g_strv_contains((const char *const *)path, "") ||
        !g_utf8_validate(assignment, -1, NULL)) {
        FAIL_AT(error, override.location,
                "expected KEY=VALUE in UTF-8, such as measure.max_time=5s");
        return NULL;
    }
    // Only a list or a map is read as YAML; any other value is taken to the letter.
    const char *text = assignment + key_length + 1;
    override.value = text[0] == '[' || text[0] == '{'
                         ? yaml_document_parse(document, override.location, text, error)
                         : yaml_document_add(document, YAML_SCALAR, override.location, text);
    return override.value ? replace(&override, root, path, error) : NULL;
}
