// Reads an axis: the values that a job gives one parameter, written as a value, a range, or a list
// of values and ranges.
#pragma once

#include "api/param.h"
#include "spec/yaml.h"

enum { MAX_CASES = 100000, MAX_RANGE_VALUES = 500000 };

typedef struct {
    const Param *param;
    GPtrArray *values;     // each once, in the order given
    GHashTable *positions; // from a value to its position, plus one
} Axis;

// Reads one value of the parameter. An error gives the node's location.
bool read_param_value(const Param *param, const YamlNode *node, Value *value, GError **error);

// If `node` is NULL, the axis has only the parameter's default. `range_values` is a running count
// of the values in all the job's ranges, for MAX_RANGE_VALUES.
Axis *axis_read(const Param *param, const YamlNode *node, size_t *range_values, GError **error);
void axis_free(Axis *axis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Axis, axis_free)

static inline const Value *axis_value(const Axis *axis, size_t position) {
    return g_ptr_array_index(axis->values, position);
}

bool axis_find(const Axis *axis, const Value *value, size_t *position);

guint values_hash(const Value *values, size_t count);
