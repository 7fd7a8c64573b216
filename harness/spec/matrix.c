#include "spec/matrix.h"

#include "spec/yaml_read.h"

#include <string.h>

void matrix_add_axis(Matrix *matrix, const Axis *axis) {
    matrix->cells = MIN(MAX(matrix->cells, 1) * axis->values->len, MAX_CASES + 1);
    matrix->names[matrix->axis_count] = axis->param->name;
    matrix->axes[matrix->axis_count++] = axis;
}

void matrix_clear(Matrix *matrix) {
    g_free(matrix->excluded);
}

bool matrix_cell(const Matrix *matrix, size_t cell, Value *values) {
    if (matrix->excluded && matrix->excluded[cell])
        return false;
    for (size_t i = matrix->axis_count; i-- > 0; cell /= matrix->axes[i]->values->len)
        values[i] = *axis_value(matrix->axes[i], cell % matrix->axes[i]->values->len);
    return true;
}

// For each axis, the positions that a rule matches, or NULL for all.
typedef struct {
    GArray *positions[MAX_AXES];
} Rule;

static void rule_clear(Rule *rule) {
    for (size_t i = 0; i < MAX_AXES; i++)
        g_clear_pointer(&rule->positions[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rule, rule_clear)

static bool matches_nothing(const Axis *axis, const YamlNode *node, GError **error) {
    enum { SHOWN = 8 };
    g_autoptr(GString) present = g_string_new(NULL);
    for (guint i = 0; i < MIN(axis->values->len, SHOWN); i++)
        g_string_append_printf(present, "%s%s", i ? ", " : "",
                               value_label(axis->param, axis_value(axis, i)).text);
    return FAIL_AT(error, node->location, "this exclude can match nothing: the entry's %s is %s%s",
                   axis->param->name, present->str, axis->values->len > SHOWN ? ", ..." : "");
}

static bool read_rule(const Matrix *matrix, const YamlNode *node, size_t *range_values, Rule *rule,
                      GError **error) {
    const YamlNode *given[MAX_AXES];
    if (!read_keys(node, "an exclude", matrix->names, given, error))
        return false;
    if (yaml_count(node) == 0)
        return FAIL_AT(error, node->location, "an empty exclude would remove every case");
    for (size_t i = 0; i < matrix->axis_count; i++) {
        if (!given[i])
            continue;
        g_autoptr(Axis) named = axis_read(matrix->axes[i]->param, given[i], range_values, error);
        if (!named)
            return false;
        rule->positions[i] = g_array_new(false, false, sizeof(size_t));
        for (size_t k = 0, position = 0; k < named->values->len; k++)
            if (axis_find(matrix->axes[i], axis_value(named, k), &position))
                g_array_append_val(rule->positions[i], position);
        if (rule->positions[i]->len == 0)
            return matches_nothing(matrix->axes[i], given[i], error);
    }
    return true;
}

// Visits only the cells that the rule matches, so that many narrow rules cost little.
static void mark(Matrix *matrix, const Rule *rule, size_t axis, size_t first, size_t span) {
    size_t named = axis;
    while (named < matrix->axis_count && !rule->positions[named])
        named++;
    if (named == matrix->axis_count) {
        memset(matrix->excluded + first, true, span);
        return;
    }
    const GArray *positions = rule->positions[axis];
    const size_t length = matrix->axes[axis]->values->len, stride = span / length;
    for (size_t i = 0; i < (positions ? positions->len : length); i++)
        mark(matrix, rule, axis + 1,
             first + stride * (positions ? g_array_index(positions, size_t, i) : i), stride);
}

bool matrix_exclude(Matrix *matrix, const YamlNode *rules, size_t *range_values, GError **error) {
    matrix->excluded = g_new0(bool, matrix->cells);
    for (size_t i = 0; i < yaml_list_length(rules); i++) {
        g_auto(Rule) rule = {{0}};
        if (!read_rule(matrix, yaml_list_item(rules, i), range_values, &rule, error))
            return false;
        mark(matrix, &rule, 0, 0, matrix->cells);
    }
    return memchr(matrix->excluded, false, matrix->cells) ||
           FAIL_AT(error, rules->location, "exclude removes every case of this entry");
}
