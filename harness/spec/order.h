// An order: what a delivery must have. docs/acceptance.md describes the file.
#pragma once

#include "base/json.h"

// An object with the clauses that the file has, in plain numbers. Every error is ERROR_INPUT.
json_t *order_parse(const char *path, const char *text, const json_t *models, GError **error);
