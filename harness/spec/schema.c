// Each function here takes ownership of the schemas that it is given, and returns a new one.
#include "spec/schema.h"

#include "base/units.h"
#include "registry.h"
#include "spec/entry.h"
#include "spec/keys.h"

// YAML guesses the type of a scalar, and gpuvet does not: each may also be a string.
#define NUMBER "[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?"
#define UNIT "[A-Za-zµ%]+"

static json_t *number_or(const char *type, const char *pattern) {
    return json_pack("{s[ss] ss si}", "type", type, "string", "pattern", pattern, "minimum", 0);
}

static json_t *any_scalar(void) {
    return json_pack("{s[sss]}", "type", "string", "number", "boolean");
}

// An argument or a variable may be empty.
static json_t *any_scalar_or_none(void) {
    return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null");
}

static json_t *either(json_t *one, json_t *other) {
    return json_pack("{s[oo]}", "anyOf", one, other);
}

static json_t *list_of(json_t *item) {
    return json_pack("{ss so si}", "type", "array", "items", item, "minItems", 1);
}

static json_t *one_or_several(json_t *item) {
    return either(json_incref(item), list_of(item));
}

static json_t *map_of(json_t *value) {
    return json_pack("{ss so}", "type", "object", "additionalProperties", value);
}

static json_t *map_with(json_t *properties) {
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *described(json_t *schema, const char *help) {
    json_put(schema, "description", json_string(help));
    return schema;
}

// Editors offer the names of the enumeration; the pattern lets them have any letter case.
static json_t *one_of(const char *const *names) {
    json_t *list = json_array();
    g_autoptr(GString) pattern = g_string_new("^(");
    for (size_t i = 0; names[i]; i++) {
        json_array_append_new(list, json_string(names[i]));
        g_string_append(pattern, i ? "|" : "");
        for (const char *at = names[i]; *at; at++)
            g_string_append_printf(pattern, g_ascii_isalpha(*at) ? "[%c%c]" : "%c", *at,
                                   g_ascii_toupper(*at));
    }
    g_string_append(pattern, ")$");
    return either(json_pack("{so}", "enum", list),
                  json_pack("{ss ss}", "type", "string", "pattern", pattern->str));
}

static json_t *choices_of(const Param *param) {
    static const char *const synonyms[] = {"float", "single", "double"};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *choice = param->choices; *choice; choice++)
        g_ptr_array_add(names, (char *)*choice);
    Value value;
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (value_parse(param, synonyms[i], &value, NULL))
            g_ptr_array_add(names, (char *)synonyms[i]);
    g_ptr_array_add(names, NULL);
    return one_of((const char *const *)names->pdata);
}

static json_t *scalar_of(ParamType type) {
    switch (type) {
    case PARAM_COUNT:
    case PARAM_INT:
        return number_or("integer", "^" NUMBER "$");
    case PARAM_NUMBER:
        return number_or("number", "^" NUMBER "$");
    case PARAM_FRACTION:
        return number_or("number", "^" NUMBER "\\s*%?$");
    case PARAM_SIZE:
        return number_or("number", "^" NUMBER "\\s*(" UNIT ")?$");
    case PARAM_SHAPE:
        return number_or("integer", "^" NUMBER "(\\s*[xX×]\\s*" NUMBER "){0,2}$");
    case PARAM_TIME:
        return json_pack("{ss ss}", "type", "string", "pattern",
                         "^(" NUMBER "\\s*" UNIT "|[0-9]+:[0-5][0-9]:[0-5][0-9])$");
    default:
        return any_scalar();
    }
}

static json_t *range_of(ParamType type) {
    json_t *properties = json_object();
    for (const Key *key = range_keys; key->name; key++)
        json_put(properties, key->name,
                 described(scalar_of(key->kind == KEY_NUMBER ? PARAM_NUMBER : type), key->help));
    json_t *range = map_with(properties);
    json_put(range, "required", json_pack("[ss]", "from", "to"));
    json_put(range, "oneOf",
             json_pack("[{s[s]} {s[s]}]", "required", "factor", "required", "step"));
    return range;
}

static json_t *axis_of(const Param *param) {
    if (param->type == PARAM_CHOICE)
        return one_or_several(choices_of(param));
    json_t *value = either(scalar_of(param->type), range_of(param->type));
    return one_or_several(param->choices ? either(choices_of(param), value) : value);
}

static json_t *param_schema(const Param *param) {
    json_t *schema = param->type == PARAM_WORDS  ? list_of(any_scalar_or_none())
                     : param->type == PARAM_MAP  ? map_of(any_scalar_or_none())
                     : param->type == PARAM_AXES ? map_of(axis_of(&(Param){.type = PARAM_TEXT}))
                                                 : axis_of(param);
    if (param->type < PARAM_TEXT)
        json_put(schema, "default", json_string(param->default_value));
    return described(schema, param->help);
}

static json_t *count_of(const Key *key) {
    json_t *count = scalar_of(PARAM_COUNT);
    json_put(count, "minimum", json_integer(key->least));
    json_put(count, "maximum", json_integer(key->most));
    return count;
}

static json_t *key_schema(const Key *key) {
    switch (key->kind) {
    case KEY_TEXT:
        return any_scalar();
    case KEY_TEXTS:
        return one_or_several(any_scalar());
    case KEY_SWITCH:
        return either(json_pack("{s[bbii]}", "enum", true, false, 1, 0), one_of(switch_names));
    case KEY_COUNT:
        return count_of(key);
    case KEY_COUNTS:
        return axis_of(&(Param){.type = PARAM_COUNT});
    case KEY_SHAPES:
        return axis_of(&(Param){.type = PARAM_SHAPE});
    case KEY_NUMBER:
        return scalar_of(PARAM_NUMBER);
    case KEY_TIME:
        return scalar_of(PARAM_TIME);
    case KEY_SHARE:
        return scalar_of(PARAM_FRACTION);
    case KEY_SIZE:
        return scalar_of(PARAM_SIZE);
    case KEY_SECTION:
        break;
    }
    return json_object();
}

static json_t *properties_of(const Key *keys) {
    json_t *properties = json_object();
    for (const Key *key = keys; key->name; key++)
        json_put(properties, key->name, described(key_schema(key), key->help));
    return properties;
}

// Gives a KEY_SECTION its structure.
static void fill_section(json_t *properties, const char *name, json_t *schema) {
    json_object_update(json_object_get(properties, name), schema);
    json_decref(schema);
}

static json_t *reference(const char *name) {
    g_autofree char *pointer = g_strconcat("#/definitions/", name, NULL);
    return json_pack("{ss}", "$ref", pointer);
}

static void add_setting_axes(json_t *properties) {
    for (size_t i = 0; i < SETTING_AXES; i++)
        json_put(properties, setting_param(i)->name, reference(setting_param(i)->name));
}

// Adds the benchmark's parameters to the definitions, since `exclude` has them too.
static json_t *entry_of(const Benchmark *benchmark, json_t *definitions) {
    json_t *axes = json_object(), *properties = properties_of(entry_keys);
    bool has_own_axes = false;
    add_setting_axes(axes);
    for (const Param *param = benchmark->params; param->name; param++) {
        g_autofree char *name = g_strconcat(benchmark->name, ".", param->name, NULL);
        json_put(definitions, name, param_schema(param));
        json_put(axes, param->name, reference(name));
        has_own_axes = has_own_axes || param->type == PARAM_AXES;
    }
    json_object_update(properties, axes);
    json_put(properties, measure_key.name, reference(measure_key.name));
    json_t *rule = map_with(axes);
    json_put(rule, "additionalProperties", json_boolean(has_own_axes));
    fill_section(properties, "exclude", either(one_or_several(rule), json_pack("{s[]}", "const")));
    return described(map_with(properties), benchmark->summary);
}

static json_t *any_entry(json_t *definitions) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    json_t *by_benchmark = json_array(), *properties = properties_of(entry_keys);
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++) {
        g_ptr_array_add(names, (char *)(*benchmark)->name);
        json_array_append_new(by_benchmark,
                              json_pack("{s{s[s] s{so}} so}", "if", "required", "benchmark",
                                        "properties", "benchmark",
                                        one_of((const char *[]){(*benchmark)->name, NULL}), "then",
                                        entry_of(*benchmark, definitions)));
    }
    g_ptr_array_add(names, NULL);
    fill_section(properties, "benchmark", one_of((const char *const *)names->pdata));
    return json_pack("{ss s[s] so so}", "type", "object", "required", "benchmark", "properties",
                     properties, "allOf", by_benchmark);
}

// A kind, or else indices, UUIDs, ids with a slash, and PCI addresses.
static json_t *any_devices(void) {
    return one_or_several(
        either(one_of(device_choice_names), number_or("integer", "^[0-9]+$|[0-9A-Fa-f]{8}-|[/:]")));
}

json_t *job_schema(void) {
    json_t *definitions = json_object(), *properties = properties_of(job_keys);
    for (size_t i = 0; i < SETTING_AXES; i++)
        json_put(definitions, setting_param(i)->name, param_schema(setting_param(i)));
    json_put(definitions, measure_key.name,
             described(map_with(properties_of(measure_keys)), measure_key.help));
    add_setting_axes(properties);
    json_put(properties, measure_key.name, reference(measure_key.name));
    fill_section(properties, "benchmarks", list_of(any_entry(definitions)));
    fill_section(properties, "tags", map_of(any_scalar()));
    fill_section(properties, "devices", any_devices());
    fill_section(properties, "slurm", map_with(properties_of(slurm_keys)));
    return json_pack("{ss ss ss s[s] so sb so}", "$schema",
                     "http://json-schema.org/draft-07/schema#", "title", "A gpuvet job", "type",
                     "object", "required", "benchmarks", "properties", properties,
                     "additionalProperties", false, "definitions", definitions);
}
