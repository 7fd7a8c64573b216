// Imports a file into the database: another tool's output, published results, quotes or GPU models.
// The file's content decides which kind it is.
#pragma once

#include "import/importer.h"
#include "store/database.h"

typedef struct {
    const char *format;
    int64_t devices, found, added, left_out;
} Imported;

// Returns the importer that recognises the text, or NULL.
const Importer *importer_for(const char *text);

// Imports one file; call it inside a transaction. `device` is the value of --device, or NULL.
// `tags` is an object.
bool import_file(Database *database, const char *path, const char *device, json_t *tags,
                 Imported *imported, GError **error);

// Adds the GPU models of a CSV file to the catalogue.
bool import_gpu_models(Database *database, const char *path, GError **error);

// Returns the offers of a CSV file, as import/quotes.h describes them, without storing them.
json_t *load_quotes(Database *database, const char *path, GError **error);
