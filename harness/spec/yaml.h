// Parses YAML into a tree that records each value's location. Scalars stay text, since their key
// decides their type. An alias shares its anchor's node, and merge keys are already applied.
#pragma once

#include "base/input.h"

enum { MAX_NESTING = 32, MAX_VALUES = 100000, MAX_ALIAS_MIB = 8 };

typedef enum { YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

typedef struct {
    YamlKind kind;
    FileLocation location;
    const char *text; // a scalar's text; empty where no value was given
    bool plain;       // a scalar without quotes
    GPtrArray *items; // a list's items, or a map's keys and values alternating
    size_t own_keys;  // how many leading keys are the map's own; the rest were merged in
    size_t values;    // the count of values in this subtree, with aliases expanded
    size_t bytes;     // the length of their text, and of their keys
    int height;       // levels of lists and maps, from this one down
} YamlNode;

// A document owns all its nodes.
typedef struct {
    GPtrArray *nodes;
    GStringChunk *texts;
    size_t values, alias_bytes;
} YamlDocument;

void yaml_document_init(YamlDocument *document);
void yaml_document_clear(YamlDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YamlDocument, yaml_document_clear)

// Parses the text, and returns its root node. `start` is the location at which the text begins.
const YamlNode *yaml_document_parse(YamlDocument *document, FileLocation start, const char *text,
                                    GError **error);

YamlNode *yaml_document_add(YamlDocument *document, YamlKind kind, FileLocation location,
                            const char *text);

static inline size_t yaml_count(const YamlNode *node) {
    return node->kind == YAML_MAP ? node->items->len / 2 : node->items->len;
}

static inline const YamlNode *yaml_item(const YamlNode *list, size_t index) {
    return g_ptr_array_index(list->items, index);
}

static inline const YamlNode *yaml_key(const YamlNode *map, size_t index) {
    return g_ptr_array_index(map->items, 2 * index);
}

static inline const YamlNode *yaml_value(const YamlNode *map, size_t index) {
    return g_ptr_array_index(map->items, 2 * index + 1);
}
