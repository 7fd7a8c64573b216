#include "spec/string_params.h"

#include "spec/yaml_read.h"

// Takes ownership of `json`.
static Value value_of_json(json_t *json) {
    g_autofree char *line = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(json);
    return text_value(line);
}

// An argument or a variable may be empty.
static bool require_scalar(const YamlNode *node, const char *key, GError **error) {
    return node->kind == YAML_SCALAR ||
           FAIL_AT(error, node->location, "%s holds only texts; quote this one", key);
}

static bool require_name(const YamlNode *key, GError **error) {
    return g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", key->text, 0, 0) ||
           FAIL_AT(error, key->location, "'%.60s' is no name: use letters, digits and _",
                   key->text);
}

static bool require_map(const Param *param, const YamlNode *node, GError **error) {
    return node->kind == YAML_MAP ||
           FAIL_AT(error, node->location, "%s must be a map, such as {NAME: 1}", param->name);
}

bool read_texts(const Param *param, const YamlNode *node, Value *value, GError **error) {
    const bool is_map = param->type == PARAM_MAP;
    if (is_map && !require_map(param, node, error))
        return false;
    if (!is_map && node->kind != YAML_LIST)
        return FAIL_AT(error, node->location,
                       "%s must be a list of words, such as [python3, step.py]: no shell splits it",
                       param->name);
    g_autoptr(json_t) json = is_map ? json_object() : json_array();
    for (size_t i = 0; i < yaml_count(node); i++) {
        const YamlNode *item = is_map ? yaml_value(node, i) : yaml_item(node, i);
        if (!require_scalar(item, param->name, error) ||
            (is_map && !require_name(yaml_key(node, i), error)))
            return false;
        if (!is_map)
            json_array_append_new(json, json_text(item->text));
        else if (!json_object_get(json, yaml_key(node, i)->text))
            json_put(json, yaml_key(node, i)->text, json_text(item->text));
    }
    *value = value_of_json(g_steal_pointer(&json));
    return true;
}

bool name_variables(const Param *param, const YamlNode *node, Param *variables, GError **error) {
    variables[0] = (Param){0};
    if (!require_map(param, node, error))
        return false;
    if (yaml_count(node) > MAX_VARIABLES)
        return FAIL_AT(error, node->location, "%s has at most %d names", param->name,
                       MAX_VARIABLES);
    for (size_t i = 0; i < yaml_count(node); i++) {
        if (!require_name(yaml_key(node, i), error))
            return false;
        variables[i] = (Param){yaml_key(node, i)->text, PARAM_TEXT};
        variables[i + 1] = (Param){0};
    }
    return true;
}

// A whole number is stored as a JSON integer, so that queries sort it by value.
Value gather_variables(const Param *variables, const Value *values) {
    json_t *object = json_object();
    for (size_t i = 0; variables[i].name; i++) {
        g_autoptr(json_t) number = json_loads(values[i].text, JSON_DECODE_ANY, NULL);
        g_autofree char *text = json_is_integer(number) ? json_to_line(number) : NULL;
        json_put(object, variables[i].name,
                 g_strcmp0(text, values[i].text) == 0 ? json_incref(number)
                                                      : json_text(values[i].text));
    }
    return value_of_json(object);
}
