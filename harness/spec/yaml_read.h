// Reads typed values out of a document. Each error names its place; `key` is for its message.
#pragma once

#include "base/units.h"
#include "spec/yaml.h"

// Puts the value of each of the NULL-terminated `keys`, or NULL, in `values`. Letter case does not
// matter, and any other key is an error.
bool read_keys(const YamlNode *map, const char *key, const char *const *keys,
               const YamlNode **values, GError **error);

// The value of one key, or NULL.
const YamlNode *find_key(const YamlNode *map, const char *key);

// A scalar that is not empty, or NULL.
const char *read_text(const YamlNode *node, const char *key, GError **error);

// These leave the value as it is where `node` is NULL.
typedef bool (*RealParser)(const char *text, double *value, GError **error);
bool read_real(const YamlNode *node, const char *key, RealParser parse, double *value,
               GError **error);
bool read_count(const YamlNode *node, const char *key, int least, int most, int *count,
                GError **error);
bool read_switch(const YamlNode *node, const char *key, bool *on, GError **error);

// Puts the place and the key before the error of a parser, and is false.
bool error_add_key(const YamlNode *node, const char *key, GError **error);

// "One or several": a list has its items, and anything else is its own only item.
static inline size_t yaml_list_length(const YamlNode *node) {
    return node->kind == YAML_LIST ? yaml_count(node) : 1;
}

static inline const YamlNode *yaml_list_item(const YamlNode *node, size_t index) {
    return node->kind == YAML_LIST ? yaml_item(node, index) : node;
}
