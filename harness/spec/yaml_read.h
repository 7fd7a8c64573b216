// Reads typed values from YAML nodes. Every error gives the node's location, and names it by `key`.
#pragma once

#include "base/units.h"
#include "spec/yaml.h"

// Sets values[i] to the map's value for keys[i], or to NULL. `keys` ends with NULL. Letter case
// does not matter, and a key that is not in `keys` is an error.
bool read_keys(const YamlNode *map, const char *key, const char *const *keys,
               const YamlNode **values, GError **error);

// Returns the map's value for one key, or NULL.
const YamlNode *find_key(const YamlNode *map, const char *key);

// Returns the text of a scalar that is not empty. Anything else is an error.
const char *read_text(const YamlNode *node, const char *key, GError **error);

// If `node` is NULL, these functions succeed and leave the value unchanged.
typedef bool (*RealParser)(const char *text, double *value, GError **error);
bool read_real(const YamlNode *node, const char *key, RealParser parse, double *value,
               GError **error);
bool read_count(const YamlNode *node, const char *key, int least, int most, int *count,
                GError **error);
bool read_switch(const YamlNode *node, const char *key, bool *on, GError **error);

// Prefixes a parser's error with the node's location and the key, and returns false.
bool error_add_key(const YamlNode *node, const char *key, GError **error);

// For keys that take one value or a list: a node that is not a list counts as a list of one item.
static inline size_t yaml_list_length(const YamlNode *node) {
    return node->kind == YAML_LIST ? yaml_count(node) : 1;
}

static inline const YamlNode *yaml_list_item(const YamlNode *node, size_t index) {
    return node->kind == YAML_LIST ? yaml_item(node, index) : node;
}
