// Parses CSV files of GPU data sheets. A list of GPU models is a JSON array of objects, whose
// members are the non-empty columns of schema/catalogue.csv.
#pragma once

#include "base/json.h"

enum { MAX_GPU_MODELS = 1000 };

// Returns true if the text looks like a CSV file of GPU models.
bool gpu_models_recognise(const char *text);

// Returns the file's list of GPU models. Only the column `gpu` is required.
json_t *gpu_models_parse(const char *path, const char *text, GError **error);
