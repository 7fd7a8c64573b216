// Stores a haul as a run. Its ids follow from its content, so that the same figures go in only
// once.
#pragma once

#include "import/importer.h"
#include "store/database.h"

// `added` gets the number of figures that were new.
bool import_store(Database *database, const Importer *importer, const ParsedFile *parsed,
                  json_t *tags, int64_t *added, GError **error);
