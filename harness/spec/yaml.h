// A YAML file as a tree that remembers where each value stood. Scalars stay text: their type comes
// from their key. Aliases share their node, and merge keys are already applied.
#pragma once

#include "base/input.h"

enum { MAX_NESTING = 32, MAX_VALUES = 100000 };

typedef enum { YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

typedef struct {
    YamlKind kind;
    FileLocation location;
    const char *text; // a scalar's; empty where no value was given
    bool plain;       // a scalar without quotes
    GPtrArray *items; // a list's nodes, or a map's keys and values by turns
    size_t own_keys;  // a map's first keys are its own; the rest were merged in
    size_t values;    // this one and all below it, with aliases expanded
    int height;       // levels of lists and maps, from this one down
} YamlNode;

// Owns the nodes.
typedef struct {
    GPtrArray *nodes;
    GStringChunk *texts;
    size_t values;
} YamlDocument;

void yaml_document_init(YamlDocument *document);
void yaml_document_clear(YamlDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YamlDocument, yaml_document_clear)

// `start` is where the text begins.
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
