#include "base/json.h"

#include <limits.h>
#include <string.h>

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_text_or_null(const char *text) {
    return json_text(text[0] ? text : NULL);
}

json_t *json_number_or_null(double number) {
    return number > 0 ? json_real(number) : json_null();
}

double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

char *json_to_line(const json_t *json) {
    // Fifteen digits write 0.1 as 0.1.
    return json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static json_t *field_to_json(const Field *field, const void *member) {
    switch (field->type) {
    case FIELD_TEXT:
        return json_text(member);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)member);
    case FIELD_INT:
        return json_integer(*(const int *)member);
    case FIELD_UINT64:
        return json_integer((json_int_t)(*(const uint64_t *)member));
    case FIELD_DOUBLE:
        return json_real(*(const double *)member);
    }
    return NULL;
}

json_t *fields_to_json(const Field *fields, const void *record) {
    json_t *object = json_object();
    for (const Field *field = fields; field->name; field++)
        json_put(object, field->name, field_to_json(field, (const char *)record + field->offset));
    return object;
}

static bool field_from_json(const Field *field, const json_t *json, void *member) {
    const json_int_t integer = json_integer_value(json);
    switch (field->type) {
    case FIELD_TEXT:
        if (json_is_string(json))
            g_strlcpy(member, json_string_value(json), field->size);
        return json_is_string(json);
    case FIELD_BOOL:
        *(bool *)member = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_INT:
        *(int *)member = (int)integer;
        return json_is_integer(json) && integer >= INT_MIN && integer <= INT_MAX;
    case FIELD_UINT64:
        *(uint64_t *)member = (uint64_t)integer;
        return json_is_integer(json) && integer >= 0;
    case FIELD_DOUBLE:
        *(double *)member = json_number_value(json);
        return json_is_number(json);
    }
    return false;
}

bool fields_from_json(const Field *fields, const json_t *object, void *record, GError **error) {
    if (!json_is_object(object))
        return FAIL(error, ERROR_FAILED, "a message lacks the object with '%s'", fields->name);
    for (const Field *field = fields; field->name; field++) {
        const json_t *json = json_object_get(object, field->name);
        if (json && !field_from_json(field, json, (char *)record + field->offset))
            return FAIL(error, ERROR_FAILED, "a message's '%s' has the wrong type", field->name);
    }
    return true;
}

static void *record_at(const GArray *records, size_t position) {
    return records->data + position * g_array_get_element_size((GArray *)records);
}

json_t *records_to_json(const Field *fields, const GArray *records) {
    json_t *array = json_array();
    for (guint i = 0; i < records->len; i++)
        json_array_append_new(array, fields_to_json(fields, record_at(records, i)));
    return array;
}

bool records_from_json(const Field *fields, const json_t *array, GArray *records, GError **error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        g_array_set_size(records, records->len + 1);
        void *record =
            memset(record_at(records, records->len - 1), 0, g_array_get_element_size(records));
        if (!fields_from_json(fields, json_array_get(array, i), record, error))
            return false;
    }
    return true;
}
