#include "spec/axis.h"

#include "spec/keys.h"
#include "spec/string_params.h"
#include "spec/yaml_read.h"

#include <math.h>

guint values_hash(const Value *values, size_t count) {
    const unsigned char *bytes = (const unsigned char *)values;
    guint hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < count * sizeof *values; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static guint hash_value(const void *value) {
    return values_hash(value, 1);
}

static gboolean same_value(const void *a, const void *b) {
    return value_equal(a, b);
}

void axis_free(Axis *axis) {
    g_hash_table_unref(axis->positions);
    g_ptr_array_unref(axis->values);
    g_free(axis);
}

bool axis_find(const Axis *axis, const Value *value, size_t *position) {
    const size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(axis->positions, value));
    *position = found - 1;
    return found > 0;
}

static void add(Axis *axis, Value value) {
    if (g_hash_table_contains(axis->positions, &value))
        return;
    Value *kept = g_new(Value, 1);
    *kept = value;
    g_ptr_array_add(axis->values, kept);
    g_hash_table_insert(axis->positions, kept, GSIZE_TO_POINTER(axis->values->len));
}

bool read_param_value(const Param *param, const YamlNode *node, Value *value, GError **error) {
    if (!read_text(node, param->name, error))
        return false;
    return value_parse(param, node->text, value, error) ||
           (param->type == PARAM_CHOICE ? error_add_location(node->location, error)
                                        : error_add_key(node, param->name, error));
}

// A range treats a value as numbers that move together: a shape's extents, or else just one.
typedef struct {
    uint32_t count;
    bool is_real;
    double at[MAX_DIMENSIONS];
} Numbers;

static Numbers numbers_of(const Param *param, const Value *value) {
    Numbers numbers = {.count = MAX(value->shape.dimensions, 1),
                       .is_real = value->real > 0 || param->type == PARAM_NUMBER};
    for (uint32_t i = 0; i < MAX_DIMENSIONS; i++)
        numbers.at[i] = value->shape.dimensions ? value->shape.extent[MIN(i, numbers.count - 1)]
                                                : value->real + (double)value->whole;
    return numbers;
}

static Value value_of(const Param *param, const Numbers *numbers) {
    Value value = {0};
    if (param->type == PARAM_SHAPE) {
        for (; value.shape.dimensions < numbers->count; value.shape.dimensions++)
            value.shape.extent[value.shape.dimensions] =
                (uint32_t)round(numbers->at[value.shape.dimensions]);
    } else if (param->type == PARAM_INT) {
        value.real = round(numbers->at[0]);
    } else if (numbers->is_real) {
        // Twelve digits, so that 0.1 + 0.2 is the 0.3 that a user types.
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        value.real =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", numbers->at[0]), NULL);
    } else {
        value.whole = (uint64_t)round(numbers->at[0]);
    }
    return value;
}

static bool read_numbers(const Param *param, const YamlNode *node, Numbers *numbers,
                         GError **error) {
    Param numeric = *param;
    numeric.choices = NULL;
    Value value;
    if (!read_param_value(&numeric, node, &value, error))
        return false;
    *numbers = numbers_of(param, &value);
    return true;
}

typedef struct {
    Numbers from, to, step;
    double factor;
} Range;

enum { FROM, TO, FACTOR, STEP, KEYS };

const Key range_keys[] = {
    [FROM] = {"from", KEY_SECTION, "The first value of the range"},
    [TO] = {"to", KEY_SECTION, "The upper limit; no value is larger"},
    [FACTOR] = {"factor", KEY_NUMBER, "Each value is the previous one times this factor"},
    [STEP] = {"step", KEY_SECTION, "Each value is the previous one plus this step"},
    {0},
};

static bool read_range(const Param *param, const YamlNode *node, Range *range, GError **error) {
    const YamlNode *given[KEYS];
    if (param->type == PARAM_CHOICE)
        return FAIL_AT(error, node->location, "%s takes a name or a list of names", param->name);
    if (!read_keys_of(node, "a range", range_keys, given, error))
        return false;
    if (!given[FROM] || !given[TO] || !given[FACTOR] == !given[STEP])
        return FAIL_AT(error, node->location, "a range needs from, to, and either factor or step");

    *range = (Range){.factor = 1};
    if (!read_numbers(param, given[FROM], &range->from, error) ||
        !read_numbers(param, given[TO], &range->to, error) ||
        !(given[STEP] ? read_numbers(param, given[STEP], &range->step, error)
                      : read_real(given[FACTOR], "factor", parse_number, &range->factor, error)))
        return false;
    if (given[FACTOR] && range->factor <= 1)
        return FAIL_AT(error, given[FACTOR]->location,
                       "the range would never end: factor must be more than 1");
    const Numbers *from = &range->from, *step = &range->step;
    if (range->to.count != from->count || range->to.is_real != from->is_real ||
        (given[STEP] &&
         (step->is_real != from->is_real || (step->count != 1 && step->count != from->count))))
        return FAIL_AT(error, node->location,
                       "a range's parts must be alike: all sizes, all shares, or shapes with the "
                       "same number of dimensions");
    return true;
}

// Returns false past the range's end.
static bool range_at(const Range *range, size_t index, Numbers *numbers) {
    *numbers = range->from;
    for (uint32_t i = 0; i < numbers->count; i++) {
        numbers->at[i] =
            numbers->at[i] * pow(range->factor, (double)index) + range->step.at[i] * (double)index;
        const double slack = numbers->is_real ? 1e-12 * range->to.at[i] : 0.25;
        if (numbers->at[i] > range->to.at[i] + slack)
            return false;
    }
    return true;
}

// For a text parameter, a range has the first numeric type that can parse its `from`.
static Param range_param(const Param *param, const YamlNode *node) {
    static const ParamType types[] = {PARAM_NUMBER, PARAM_SHAPE, PARAM_SIZE};
    const YamlNode *from = find_key(node, "from");
    Param numeric = *param;
    Value value;
    for (size_t i = 0; param->type == PARAM_TEXT && i < G_N_ELEMENTS(types); i++) {
        numeric = (Param){param->name, types[i], .from_zero = i == 0};
        if (!from || value_parse(&numeric, from->text, &value, NULL))
            break;
    }
    return numeric;
}

static bool add_range(Axis *axis, const YamlNode *node, size_t *range_values, GError **error) {
    const Param param = range_param(axis->param, node);
    Range range;
    Numbers numbers;
    if (!read_range(&param, node, &range, error))
        return false;
    if (!range_at(&range, 0, &numbers))
        return FAIL_AT(error, node->location, "the range is empty: from is more than to");
    if (range_at(&range, MAX_CASES, &numbers))
        return FAIL_AT(error, node->location,
                       "the range has more values than the limit of %d cases", MAX_CASES);
    for (size_t index = 0; range_at(&range, index, &numbers); index++) {
        if (++*range_values > MAX_RANGE_VALUES)
            return FAIL_AT(error, node->location, "the job's ranges pass the limit of %d values",
                           MAX_RANGE_VALUES);
        const Value value = value_of(&param, &numbers);
        add(axis,
            axis->param->type == PARAM_TEXT ? text_value(value_label(&param, &value).text) : value);
    }
    return true;
}

static bool add_all(Axis *axis, const YamlNode *node, size_t *range_values, GError **error) {
    if (yaml_list_length(node) == 0)
        return FAIL_AT(error, node->location, "%s is an empty list", axis->param->name);
    for (size_t i = 0; i < yaml_list_length(node); i++) {
        const YamlNode *item = yaml_list_item(node, i);
        Value value;
        if (item->kind == YAML_MAP) {
            if (!add_range(axis, item, range_values, error))
                return false;
        } else if (read_param_value(axis->param, item, &value, error)) {
            add(axis, value);
        } else {
            return false;
        }
    }
    return true;
}

Axis *axis_read(const Param *param, const YamlNode *node, size_t *range_values, GError **error) {
    g_autoptr(Axis) axis = g_new(Axis, 1);
    *axis = (Axis){param, g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new(hash_value, same_value)};
    const bool is_one_value = !node || param->type > PARAM_TEXT;
    Value value = node ? (Value){0} : value_default(param);
    if (node && !(is_one_value ? read_texts(param, node, &value, error)
                               : add_all(axis, node, range_values, error)))
        return NULL;
    if (is_one_value)
        add(axis, value);
    return g_steal_pointer(&axis);
}
