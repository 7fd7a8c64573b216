#include "spec/yaml.h"

#include <string.h>
#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

static void free_node(void *pointer) {
    YamlNode *node = pointer;
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_free(node);
}

void yaml_document_init(YamlDocument *document) {
    *document = (YamlDocument){.nodes = g_ptr_array_new_with_free_func(free_node),
                               .texts = g_string_chunk_new(4096)};
}

void yaml_document_clear(YamlDocument *document) {
    g_ptr_array_unref(document->nodes);
    g_string_chunk_free(document->texts);
}

YamlNode *yaml_document_add(YamlDocument *document, YamlKind kind, FileLocation location,
                            const char *text) {
    YamlNode *node = g_new(YamlNode, 1);
    *node = (YamlNode){.kind = kind,
                       .location = location,
                       .text = g_string_chunk_insert(document->texts, text),
                       .items = kind == YAML_SCALAR ? NULL : g_ptr_array_new(),
                       .values = 1,
                       .bytes = strlen(text),
                       .height = kind != YAML_SCALAR};
    g_ptr_array_add(document->nodes, node);
    return node;
}

typedef struct {
    YamlDocument *document;
    FileLocation start;
    const char *text;
    yaml_parser_t parser;
    GHashTable *anchors;
    int depth;
    YamlNode *open[MAX_NESTING];           // the lists and maps that have not ended yet
    const char *open_anchors[MAX_NESTING]; // an anchor counts from its node's end: no cycles
    const YamlNode *root;
} Builder;

static FileLocation location_of_mark(const Builder *builder, yaml_mark_t mark) {
    const FileLocation start = builder->start;
    return start.line > 0 ? (FileLocation){start.source, mark.line + 1, mark.column + 1} : start;
}

static const char *hint_for(const char *text, size_t line_index) {
    if (strstr(text, ":\u00a0") || strstr(text, "\n\u00a0") || strstr(text, "-\u00a0"))
        return "; the file has no-break spaces, as pasted text often does: retype them";
    for (; line_index > 0 && strchr(text, '\n'); line_index--)
        text = strchr(text, '\n') + 1;
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    if (g_str_has_prefix(line, "```"))
        return "; remove the ``` lines around the YAML";
    if (line[strspn(line, " ")] == '\t')
        return "; indent with spaces, not tabs";
    if (g_regex_match_simple("\\w[[{]|:\\s+[%@`*]|^[^{]*\\w: [^{]*: |\\][^],}\\s]", line, 0, 0))
        return "; put quotes around a value that holds [ ] { } : or the like, as in \"gpu[01-04]\"";
    return "";
}

static bool syntax_error(const Builder *builder, GError **error) {
    const yaml_parser_t *parser = &builder->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR)
        return FAIL_AT(error,
                       location_of_byte(builder->start, builder->text, parser->problem_offset),
                       "%s", problem);
    g_autofree char *context =
        parser->context
            ? g_strdup_printf(" %s from line %zu", parser->context, parser->context_mark.line + 1)
            : g_strdup("");
    return FAIL_AT(error, location_of_mark(builder, parser->problem_mark), "%s%s%s", problem,
                   context, hint_for(builder->text, parser->problem_mark.line));
}

static bool is_merge_key(const YamlNode *key) {
    return key->plain && g_str_equal(key->text, "<<");
}

static bool merge_into(YamlNode *map, const YamlNode *from, GHashTable *keys, GError **error) {
    if (from->kind != YAML_MAP)
        return FAIL_AT(error, from->location, "<< merges a map, or a list of maps");
    for (size_t i = 0; i < yaml_count(from); i++) {
        if (!g_hash_table_add(keys, (char *)yaml_key(from, i)->text))
            continue;
        g_ptr_array_add(map->items, (YamlNode *)yaml_key(from, i));
        g_ptr_array_add(map->items, (YamlNode *)yaml_value(from, i));
    }
    return true;
}

// Refuses repeated keys, and applies <<: the map's own keys win, and then the earlier merged.
static bool finish_map(YamlNode *map, GError **error) {
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    const YamlNode *merged = NULL;
    for (guint i = 0; i < yaml_count(map);) {
        const YamlNode *key = yaml_key(map, i);
        if (key->kind != YAML_SCALAR)
            return FAIL_AT(error, key->location, "a key must be a name");
        if (!g_hash_table_add(keys, (char *)key->text))
            return FAIL_AT(error, key->location, "the key '%.60s' is repeated", key->text);
        if (is_merge_key(key)) {
            merged = yaml_value(map, i);
            g_ptr_array_remove_range(map->items, 2 * i, 2);
        } else {
            i++;
        }
    }
    map->own_keys = yaml_count(map);
    if (!merged || merged->kind != YAML_LIST)
        return !merged || merge_into(map, merged, keys, error);
    for (size_t i = 0; i < yaml_count(merged); i++)
        if (!merge_into(map, yaml_item(merged, i), keys, error))
            return false;
    return true;
}

static bool expects_key(const Builder *builder) {
    const YamlNode *parent = builder->depth > 0 ? builder->open[builder->depth - 1] : NULL;
    return parent && parent->kind == YAML_MAP && parent->items->len % 2 == 0;
}

// Counts as the events come: a file past a limit is refused before it costs time or memory.
static bool count_against_limits(Builder *builder, size_t values, int height, FileLocation location,
                                 GError **error) {
    if (builder->depth + height > MAX_NESTING)
        return FAIL_AT(error, location, "nested deeper than the limit of %d levels", MAX_NESTING);
    builder->document->values += height == 0 && expects_key(builder) ? 0 : values;
    return builder->document->values <= MAX_VALUES ||
           FAIL_AT(error, location, "more than the limit of %d values, with aliases expanded",
                   MAX_VALUES);
}

static void attach(Builder *builder, YamlNode *node, const char *anchor) {
    if (anchor)
        g_hash_table_insert(builder->anchors, g_strdup(anchor), node);
    if (builder->depth > 0)
        g_ptr_array_add(builder->open[builder->depth - 1]->items, node);
    else
        builder->root = node;
}

static bool on_scalar(Builder *builder, const yaml_event_t *event, FileLocation location,
                      GError **error) {
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length)
        return FAIL_AT(error, location, "a value cannot hold a NUL character");
    if (!count_against_limits(builder, 1, 0, location, error))
        return false;
    YamlNode *node = yaml_document_add(builder->document, YAML_SCALAR, location, text);
    node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    attach(builder, node, (const char *)event->data.scalar.anchor);
    return true;
}

static bool on_alias(Builder *builder, const char *name, FileLocation location, GError **error) {
    YamlNode *node = g_hash_table_lookup(builder->anchors, name);
    if (!node)
        return FAIL_AT(error, location, "no anchor &%.60s ends before this alias", name);
    if (!count_against_limits(builder, node->values, node->height, location, error))
        return false;
    builder->document->alias_bytes += node->bytes;
    if (builder->document->alias_bytes > (size_t)MAX_ALIAS_MIB << 20)
        return FAIL_AT(error, location,
                       "the aliases expand to more than the limit of %d MiB of text",
                       MAX_ALIAS_MIB);
    attach(builder, node, NULL);
    return true;
}

static bool on_start(Builder *builder, YamlKind kind, const yaml_char_t *anchor,
                     FileLocation location, GError **error) {
    if (!count_against_limits(builder, 1, 1, location, error))
        return false;
    YamlDocument *document = builder->document;
    builder->open_anchors[builder->depth] =
        anchor ? g_string_chunk_insert(document->texts, (const char *)anchor) : NULL;
    builder->open[builder->depth++] = yaml_document_add(document, kind, location, "");
    return true;
}

static bool on_end(Builder *builder, GError **error) {
    YamlNode *node = builder->open[--builder->depth];
    if (node->kind == YAML_MAP && !finish_map(node, error))
        return false;
    for (size_t i = 0; i < yaml_count(node); i++) {
        const YamlNode *child = node->kind == YAML_MAP ? yaml_value(node, i) : yaml_item(node, i);
        node->values += child->values;
        node->bytes += child->bytes + (node->kind == YAML_MAP ? yaml_key(node, i)->bytes : 0);
        node->height = MAX(node->height, child->height + 1);
    }
    attach(builder, node, builder->open_anchors[builder->depth]);
    return true;
}

static bool on_event(Builder *builder, const yaml_event_t *event, GError **error) {
    const FileLocation location = location_of_mark(builder, event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return on_scalar(builder, event, location, error);
    case YAML_ALIAS_EVENT:
        return on_alias(builder, (const char *)event->data.alias.anchor, location, error);
    case YAML_SEQUENCE_START_EVENT:
        return on_start(builder, YAML_LIST, event->data.sequence_start.anchor, location, error);
    case YAML_MAPPING_START_EVENT:
        return on_start(builder, YAML_MAP, event->data.mapping_start.anchor, location, error);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return builder->depth == 0 || on_end(builder, error);
    case YAML_DOCUMENT_START_EVENT:
        return !builder->root || FAIL_AT(error, location, "a second document starts here; use one");
    case YAML_STREAM_END_EVENT:
        return builder->root || FAIL_AT(error, builder->start, "the file is empty");
    default:
        return true;
    }
}

static bool build(Builder *builder, GError **error) {
    for (;;) {
        g_auto(yaml_event_t) event = {0};
        if (!yaml_parser_parse(&builder->parser, &event))
            return syntax_error(builder, error);
        if (!on_event(builder, &event, error))
            return false;
        if (event.type == YAML_STREAM_END_EVENT)
            return true;
    }
}

const YamlNode *yaml_document_parse(YamlDocument *document, FileLocation start, const char *text,
                                    GError **error) {
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {.document = document, .start = start, .text = text, .anchors = anchors};
    yaml_parser_initialize(&builder.parser);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text, strlen(text));
    const bool built = build(&builder, error);
    yaml_parser_delete(&builder.parser);
    return built ? builder.root : NULL;
}
