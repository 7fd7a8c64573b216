// GPUs' data sheets. A list of cards is a JSON array with an object for each, whose members are the
// columns of schema/catalogue.csv that are known.
#pragma once

#include "base/json.h"

enum { MAX_GPU_MODELS = 1000 };

// Does the text look like a CSV file of cards?
bool gpu_models_recognise(const char *text);

// Only the column `gpu` is required.
json_t *gpu_models_parse(const char *path, const char *text, GError **error);
