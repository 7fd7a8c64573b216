// Finds a GPU model by its name, as people type it and as drivers report it. It never guesses
// between two models.
#pragma once

#include "base/json.h"

// Returns the one model in `models` that has this name or alias. Letter case, spaces, punctuation
// and word order do not matter, and words such as NVIDIA, GeForce or GTX may be left out. If no
// model or several match, returns NULL with an ERROR_INPUT that lists the candidates.
json_t *gpu_model_find(const json_t *models, const char *name, GError **error);

// Whether the name fits any of the models, if only as one of several.
bool gpu_name_is_taken(const json_t *models, const char *name);
