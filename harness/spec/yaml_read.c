#include "spec/yaml_read.h"

#include "base/text.h"

static const char *describe(const YamlNode *node) {
    if (node->kind == YAML_SCALAR)
        return node->text[0] ? "a single value" : "nothing";
    return node->kind == YAML_LIST ? "a list" : "a map";
}

bool read_keys(const YamlNode *map, const char *key, const char *const *keys,
               const YamlNode **values, GError **error) {
    for (size_t i = 0; keys[i]; i++)
        values[i] = NULL;
    if (map->kind != YAML_MAP)
        return FAIL_AT(error, map->location, "%s must be a map, such as {%s: ...}, and is %s", key,
                       keys[0], describe(map));
    for (size_t i = 0; i < yaml_count(map); i++) {
        const YamlNode *name = yaml_key(map, i);
        const int index = name_find("key", keys, name->text, error);
        if (index < 0)
            return error_add_location(name->location, error);
        if (values[index] && i < map->own_keys)
            return FAIL_AT(error, name->location, "the key '%s' is repeated", keys[index]);
        if (!values[index])
            values[index] = yaml_value(map, i);
    }
    return true;
}

const YamlNode *find_key(const YamlNode *map, const char *key) {
    for (size_t i = 0; map->kind == YAML_MAP && i < yaml_count(map); i++)
        if (g_ascii_strcasecmp(yaml_key(map, i)->text, key) == 0)
            return yaml_value(map, i);
    return NULL;
}

const char *read_text(const YamlNode *node, const char *key, GError **error) {
    if (node->kind == YAML_SCALAR && node->text[0])
        return node->text;
    FAIL_AT(error, node->location, "%s needs a single value, and has %s", key, describe(node));
    return NULL;
}

bool error_add_key(const YamlNode *node, const char *key, GError **error) {
    g_prefix_error(error, "%s: ", key);
    return error_add_location(node->location, error);
}

bool read_real(const YamlNode *node, const char *key, RealParser parse, double *value,
               GError **error) {
    return !node || (read_text(node, key, error) &&
                     (parse(node->text, value, error) || error_add_key(node, key, error)));
}

bool read_count(const YamlNode *node, const char *key, int least, int most, int *count,
                GError **error) {
    uint64_t whole = 0;
    if (!node)
        return true;
    if (!read_text(node, key, error))
        return false;
    if (!parse_count(node->text, &whole, error))
        return error_add_key(node, key, error);
    if (whole < (uint64_t)least || whole > (uint64_t)most)
        return FAIL_AT(error, node->location, "%s must be from %d to %d", key, least, most);
    *count = (int)whole;
    return true;
}

bool read_switch(const YamlNode *node, const char *key, bool *on, GError **error) {
    return !node || (read_text(node, key, error) &&
                     (parse_switch(node->text, on, error) || error_add_key(node, key, error)));
}
