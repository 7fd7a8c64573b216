// Helpers around the Jansson library, and conversion between flat structs and JSON objects.
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// Returns a JSON string with invalid UTF-8 replaced, which Jansson would refuse. Returns null for
// NULL.
json_t *json_text(const char *text);

// These return JSON null for "", and for a number that is not above 0.
json_t *json_text_or_null(const char *text);
json_t *json_number_or_null(double number);

// Sets a member, and takes ownership of `value`. Returns false if `value` is NULL or the key is not
// UTF-8.
static inline bool json_put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

// Returns the number under `key`, or 0 if there is none.
double json_number_at(const json_t *object, const char *key);

// Returns the string under `key`, or "" if there is none.
const char *json_text_at(const json_t *object, const char *key);

// Returns the JSON as one line of text, which the caller frees.
char *json_to_line(const json_t *json);

typedef enum { FIELD_TEXT, FIELD_BOOL, FIELD_INT, FIELD_UINT64, FIELD_DOUBLE } FieldType;

// Describes one member of a struct. An array of fields ends with one that has no name.
typedef struct {
    const char *name;
    FieldType type;
    size_t offset, size;
} Field;

// clang-format off
#define FIELD(Struct, member)                                                                      \
    {#member,                                                                                      \
     _Generic(((Struct *)0)->member, char *: FIELD_TEXT, bool: FIELD_BOOL, int: FIELD_INT,         \
              uint64_t: FIELD_UINT64, double: FIELD_DOUBLE),                                       \
     offsetof(Struct, member), sizeof(((Struct *)0)->member)}
// clang-format on

json_t *fields_to_json(const Field *fields, const void *record);

// Fills a struct from an object. A missing member is left unchanged; one of the wrong type is an
// error.
bool fields_from_json(const Field *fields, const json_t *object, void *record, GError **error);

// These convert a GArray of structs. records_from_json() appends to `records`.
json_t *records_to_json(const Field *fields, const GArray *records);
bool records_from_json(const Field *fields, const json_t *array, GArray *records, GError **error);
