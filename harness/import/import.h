// Adds other tools' results, published figures, quotes and cards. The content says which a file
// has.
#pragma once

#include "import/importer.h"
#include "store/database.h"

enum { IMPORT_LIMIT_MIB = 64 };

typedef struct {
    const char *format;
    int64_t devices, found, added, left_out;
} Imported;

// NULL if none knows the text.
const Importer *importer_for(const char *text);

// Within a transaction. `device` is a name for the file's devices, or NULL; `tags` is an object.
bool import_file(Database *database, const char *path, const char *device, json_t *tags,
                 Imported *imported, GError **error);

// Adds the cards of a CSV file to the catalogue.
bool import_gpu_models(Database *database, const char *path, GError **error);

// The offers of a CSV file, as in import/quotes.h.
json_t *load_quotes(Database *database, const char *path, GError **error);
