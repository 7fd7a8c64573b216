// Stores a ParsedFile as a run. The ids are derived from the content, so importing the same results
// again adds nothing.
#pragma once

#include "import/importer.h"
#include "store/database.h"

// `added` is increased by the number of results that were new.
bool import_store(Database *database, const Importer *importer, const ParsedFile *parsed,
                  json_t *tags, int64_t *added, GError **error);
