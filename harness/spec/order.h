// Parses an order, the YAML file that says what delivered machines must have. docs/acceptance.md
// describes the file.
#pragma once

#include "base/json.h"

// Returns an object with a member for each clause in the file, with units converted to plain
// numbers. `models` lists the GPU models that the order may name. Every error is ERROR_INPUT.
json_t *order_parse(const char *path, const char *text, const json_t *models, GError **error);
