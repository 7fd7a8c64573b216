// Parameters whose values are lists and maps of texts.
#pragma once

#include "spec/axis.h"

enum { MAX_VARIABLES = 8 };

// For PARAM_WORDS and PARAM_MAP, where the whole node is one value.
bool read_texts(const Param *param, const YamlNode *node, Value *value, GError **error);

// The keys of a PARAM_AXES, each as a parameter of its own. The table gets its end too.
bool name_variables(const Param *param, const YamlNode *node, Param *variables, GError **error);

// The value of a PARAM_AXES in which each of those has its value.
Value gather_variables(const Param *variables, const Value *values);
