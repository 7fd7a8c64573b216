// Reads the parameters whose values are lists or maps of strings, such as a command's argv and
// vars.
#pragma once

#include "spec/axis.h"

enum { MAX_VARIABLES = 8 };

// Reads a PARAM_WORDS or PARAM_MAP, for which the whole node is one value and not an axis.
bool read_texts(const Param *param, const YamlNode *node, Value *value, GError **error);

// Fills `variables` with one Param for each key of a PARAM_AXES map, followed by an empty Param.
bool name_variables(const Param *param, const YamlNode *node, Param *variables, GError **error);

// Returns the value of a PARAM_AXES for one case, from the value of each of its variables.
Value gather_variables(const Param *variables, const Value *values);
