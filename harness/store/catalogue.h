// The catalogue of GPUs within a database: the cards that gpuvet ships, and the user's own.
#pragma once

#include "store/database.h"

// A list as in store/gpu_models.h.
json_t *catalogue_models(Database *database, GError **error);

// Puts in this release's cards, and keeps the user's.
bool catalogue_install(Database *database, GError **error);

// A card that has a known name corrects the figures that it gives; any other is added.
// `changed` counts those that were not there just so.
bool catalogue_add(Database *database, const json_t *models, int64_t *changed, GError **error);

// Finds the card of each name of a device that is new.
bool catalogue_identify_devices(Database *database, GError **error);
