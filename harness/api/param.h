// Parses and formats parameters, each of which is one row of a table. Job files, `gpuvet list`,
// messages and the database all read and write values through this file.
#pragma once

#include "base/json.h"
#include "base/units.h"

enum { MAX_DIMENSIONS = 3, MAX_PARAMS = 12 };

// Row-major: the last extent is the contiguous one.
typedef struct {
    uint32_t dimensions;
    uint32_t extent[MAX_DIMENSIONS];
} Shape;

static inline double shape_points(const Shape *shape) {
    double points = 1;
    for (uint32_t axis = 0; axis < shape->dimensions; axis++)
        points *= shape->extent[axis];
    return points;
}

typedef enum {
    PARAM_CHOICE,   // `whole` is the position in `choices`
    PARAM_COUNT,    // `whole`, from 1
    PARAM_NUMBER,   // `real`; if that is 0, one of `choices`
    PARAM_INT,      // as PARAM_NUMBER, for an integer
    PARAM_TIME,     // as PARAM_NUMBER, for seconds
    PARAM_FRACTION, // `real`, up to 1
    PARAM_SIZE,     // `whole` bytes; if that is 0, `real` is a share of the device's memory
    PARAM_SHAPE,    // `shape`
    PARAM_TEXT,     // `text`
    PARAM_WORDS,    // `text` is a JSON array of strings
    PARAM_MAP,      // `text` is a JSON object of strings
    PARAM_AXES,     // `text` is a JSON object, whose members a job gives as axes
} ParamType;

// Members that a type does not use are zero, and there is no padding, so equal values have equal
// bytes.
typedef struct {
    uint64_t whole;
    double real;
    union {
        Shape shape;
        const char *text; // interned
    };
} Value;

// A table of parameters is in alphabetical order, and ends with one that has no name.
typedef struct {
    const char *name;
    ParamType type;
    // Left out of the workload key, because it says how the work is done and not what the work is.
    bool excluded_from_key;
    // Left out of keys, labels and JSON while it has its default. A parameter that is added to a
    // released benchmark needs this, so that the cases in older databases stay the same cases.
    bool omitted_at_default;
    bool from_zero;            // a count, or a number without choices, may be 0
    const char *default_value; // the default, as a user would type it
    const char *const *choices;
    const char *help;
} Param;

#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

size_t params_count(const Param *params);

Value text_value(const char *text);
bool value_parse(const Param *param, const char *text, Value *value, GError **error);
Value value_default(const Param *param);
bool value_equal(const Value *a, const Value *b);

// Returns whether keys, labels and JSON leave this value out.
bool value_is_omitted(const Param *param, const Value *value);

// Formats a value as a user would type it: 256MiB, 1024x1024, fp64. A long text is truncated.
ShortString value_label(const Param *param, const Value *value);

// Appends text such as "size=1GiB", with a space before it unless `text` is empty.
void value_append(GString *text, const Param *param, const Value *value);

// Describes the values that the parameter accepts, for help.
char *param_describe_values(const Param *param);

// Returns text such as "kernel=triad precision=fp64 size=1GiB".
char *params_label(const Param *params, const Value *values);

json_t *value_to_json(const Param *param, const Value *value);
json_t *params_to_json(const Param *params, const Value *values);
bool params_from_json(const Param *params, const json_t *object, Value *values, GError **error);

// Parses text such as "kernel=triad size=1GiB", which may also be comma-separated. Returns an
// object like that of params_to_json(), with only the given parameters. A parameter that is
// excluded from the key, such as `library`, accepts any name.
json_t *params_from_words(const Param *params, const char *words, GError **error);
