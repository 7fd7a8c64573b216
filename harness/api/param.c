#include "api/param.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

size_t params_count(const Param *params) {
    size_t count = 0;
    while (params[count].name)
        count++;
    return count;
}

static int choice_index(const Param *param, const char *text) {
    static const char *const synonyms[] = {"float", "single", "double", NULL};
    static const char *const canonical[] = {"fp32", "fp32", "fp64"};
    const int synonym = name_index(synonyms, text);
    return param->choices ? name_index(param->choices, synonym < 0 ? text : canonical[synonym])
                          : -1;
}

static bool parse_positive_count(const char *text, uint64_t *count, GError **error) {
    return parse_count(text, count, error) &&
           (*count > 0 || FAIL(error, ERROR_INPUT, "'%.60s' must be at least 1", text));
}

static bool parse_shape(const char *text, Shape *shape, GError **error) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) around_times_sign = g_strsplit(lower, "×", MAX_DIMENSIONS + 1);
    g_autofree char *plain = g_strjoinv("x", around_times_sign);
    g_auto(GStrv) parts = g_strsplit(plain, "x", MAX_DIMENSIONS + 1);
    bool valid = parts[0] && g_strv_length(parts) <= MAX_DIMENSIONS;
    for (char **part = parts; valid && *part; part++) {
        uint64_t extent = 0;
        valid = parse_positive_count(g_strstrip(*part), &extent, NULL);
        if (valid && extent > INT32_MAX)
            return FAIL(error, ERROR_INPUT, "'%.60s' is too large: an extent is at most %d", text,
                        INT32_MAX);
        shape->extent[shape->dimensions++] = (uint32_t)extent;
    }
    return valid || FAIL(error, ERROR_INPUT,
                         "'%.60s' is not a shape of 1 to 3 dimensions, such as 1024x1024", text);
}

static bool parse_size_or_share(const char *text, Value *value, GError **error) {
    double bare = 0;
    if (g_str_has_suffix(text, "%") || (parse_number(text, &bare, NULL) && bare < 1))
        return parse_share(text, &value->real, error);
    return parse_size(text, &value->whole, error);
}

static bool parse_int_or_choice(const Param *param, const char *text, Value *value,
                                GError **error) {
    if (param->choices && g_ascii_isalpha(text[0]))
        return name_find("value", param->choices, text, error) >= 0;
    uint64_t count = 0;
    const bool valid = parse_positive_count(text, &count, error);
    value->real = (double)count;
    return valid;
}

Value text_value(const char *text) {
    Value value = {0};
    value.text = g_intern_string(text);
    return value;
}

bool value_parse(const Param *param, const char *text, Value *value, GError **error) {
    *value = (Value){0};
    const int choice = choice_index(param, text);
    if (choice >= 0) {
        value->whole = (uint64_t)choice;
        return true;
    }
    uint64_t count = 0;
    if (param->from_zero && parse_count(text, &count, NULL) && count == 0)
        return true;
    switch (param->type) {
    case PARAM_INT:
        return parse_int_or_choice(param, text, value, error);
    case PARAM_TEXT:
    case PARAM_WORDS:
    case PARAM_MAP:
    case PARAM_AXES:
        *value = text_value(text);
        return true;
    case PARAM_TIME:
        return parse_time(text, &value->real, error);
    case PARAM_FRACTION:
        return parse_share(text, &value->real, error);
    case PARAM_COUNT:
        return parse_positive_count(text, &value->whole, error);
    case PARAM_NUMBER:
        return parse_number(text, &value->real, error);
    case PARAM_SIZE:
        return parse_size_or_share(text, value, error);
    case PARAM_SHAPE:
        return parse_shape(text, &value->shape, error);
    case PARAM_CHOICE:
        break;
    }
    return name_find(param->name, param->choices, text, error) >= 0;
}

Value value_default(const Param *param) {
    Value value;
    value_parse(param, param->default_value, &value, NULL);
    return value;
}

bool value_equal(const Value *a, const Value *b) {
    return a->whole == b->whole && a->real == b->real &&
           memcmp(&a->shape, &b->shape, sizeof a->shape) == 0;
}

ShortString value_label(const Param *param, const Value *value) {
    ShortString label = {{0}};
    if (param->type >= PARAM_TEXT) {
        SET_TEXT(label.text, value->text);
    } else if (param->type == PARAM_SHAPE) {
        for (size_t i = 0, length = 0; i < value->shape.dimensions; i++)
            length += (size_t)g_snprintf(label.text + length, sizeof label.text - length,
                                         "%s%" PRIu32, i ? "x" : "", value->shape.extent[i]);
    } else if (param->type == PARAM_COUNT) {
        FORMAT_TEXT(label.text, "%" PRIu64, value->whole);
    } else if (param->type == PARAM_SIZE && value->whole > 0) {
        label = format_exact_size(value->whole);
    } else if (param->type == PARAM_SIZE || param->type == PARAM_FRACTION) {
        FORMAT_TEXT(label.text, "%.12g%%", 100 * value->real);
    } else if (value->real > 0 || !param->choices) {
        FORMAT_TEXT(label.text, "%.12g%s", value->real, param->type == PARAM_TIME ? "s" : "");
    } else {
        SET_TEXT(label.text, param->choices[value->whole]);
    }
    return label;
}

char *param_describe_values(const Param *param) {
    static const char *const kinds[] = {[PARAM_CHOICE] = "",
                                        [PARAM_COUNT] = "a whole number",
                                        [PARAM_NUMBER] = "a number",
                                        [PARAM_INT] = "a whole number",
                                        [PARAM_FRACTION] = "a share",
                                        [PARAM_TIME] = "a time",
                                        [PARAM_TEXT] = "a text",
                                        [PARAM_WORDS] = "a list of texts",
                                        [PARAM_MAP] = "a map of texts",
                                        [PARAM_AXES] = "a map of axes",
                                        [PARAM_SIZE] = "a size or a share",
                                        [PARAM_SHAPE] = "N, NxM or NxMxK"};
    GString *text = g_string_new(kinds[param->type]);
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", *choice);
    return g_string_free(text, false);
}

bool value_is_omitted(const Param *param, const Value *value) {
    if (!param->omitted_at_default)
        return false;
    const Value usual = value_default(param);
    return value_equal(value, &usual);
}

// A text parameter is left out while it has its default, which is empty.
void value_append(GString *text, const Param *param, const Value *value) {
    if (!value_is_omitted(param, value) &&
        (param->type < PARAM_TEXT || value->text != g_intern_string(param->default_value)))
        g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", param->name,
                               param->type >= PARAM_TEXT ? value->text
                                                         : value_label(param, value).text);
}

char *params_label(const Param *params, const Value *values) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; params[i].name; i++)
        value_append(text, &params[i], &values[i]);
    return g_string_free(text, false);
}

json_t *value_to_json(const Param *param, const Value *value) {
    if (param->type >= PARAM_TEXT)
        return param->type == PARAM_TEXT ? json_text(value->text)
                                         : json_loads(value->text, 0, NULL);
    if (param->type == PARAM_COUNT || (param->type == PARAM_SIZE && value->whole > 0))
        return json_integer((json_int_t)value->whole);
    if (param->type == PARAM_INT && value->real > 0)
        return json_integer((json_int_t)value->real);
    if (param->type != PARAM_SIZE && (value->real > 0 || param->from_zero))
        return json_real(value->real);
    return json_string(value_label(param, value).text);
}

json_t *params_to_json(const Param *params, const Value *values) {
    json_t *object = json_object();
    for (size_t i = 0; params[i].name; i++)
        if (!value_is_omitted(&params[i], &values[i]))
            json_put(object, params[i].name, value_to_json(&params[i], &values[i]));
    return object;
}

bool params_from_json(const Param *params, const json_t *object, Value *values, GError **error) {
    for (size_t i = 0; params[i].name; i++) {
        const json_t *json = json_object_get(object, params[i].name);
        g_autofree char *spelt = json && !json_is_string(json) ? json_to_line(json) : NULL;
        const char *text = spelt ? spelt : json ? json_string_value(json) : params[i].default_value;
        if (params[i].type == PARAM_TIME && json_is_number(json)) // it has no unit there
            values[i] = (Value){.real = json_number_value(json)};
        else if (!value_parse(&params[i], text, &values[i], error))
            return false;
    }
    return true;
}

static bool add_word(const Param *params, const char *key, const char *text, json_t *object,
                     GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Param *param = params; param->name; param++)
        g_ptr_array_add(names, (char *)param->name);
    g_ptr_array_add(names, NULL);
    const int index = name_find("parameter", (const char *const *)names->pdata, key, error);
    Value value;
    if (index < 0)
        return false;
    const Param *param = &params[index];
    if (json_object_get(object, param->name))
        return FAIL(error, ERROR_INPUT, "%s is given twice", param->name);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (param->excluded_from_key || param->type >= PARAM_TEXT)
        return json_put(object, param->name, json_text(param->excluded_from_key ? lower : text));
    return value_parse(param, text, &value, error) &&
           json_put(object, param->name, value_to_json(param, &value));
}

json_t *params_from_words(const Param *params, const char *words, GError **error) {
    g_autoptr(GRegex) key = g_regex_new("(?:^|[\\s,;])([\\w.]++) *+= *+", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    g_auto(GStrv) parts = g_regex_split(key, valid, 0);
    g_autoptr(json_t) object = json_object();
    if (parts[0] && text_trim(parts[0])[0]) {
        FAIL(error, ERROR_INPUT, "expected KEY=VALUE, and not '%.40s'", parts[0]);
        return NULL;
    }
    for (char **part = parts; part[0] && part[1]; part += 2) {
        char *text = part[2] ? text_trim(part[2]) : part[1] + strlen(part[1]);
        if (g_str_has_suffix(text, ",") || g_str_has_suffix(text, ";"))
            text[strlen(text) - 1] = '\0';
        if (!add_word(params, part[1], text, object, error))
            return NULL;
        if (!part[2])
            break;
    }
    return g_steal_pointer(&object);
}
