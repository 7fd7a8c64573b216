// Finds a card by its name, as people type it and as drivers report it. It never guesses.
#pragma once

#include "base/json.h"

// The one card of the list that has this name or alias. Letter case, spaces, punctuation and the
// order of words do not matter, and words such as NVIDIA, GeForce or GTX may be left out.
// Otherwise it is NULL, and the error, an ERROR_INPUT, lists the candidates.
json_t *gpu_model_find(const json_t *models, const char *name, GError **error);
