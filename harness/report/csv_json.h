// Writes rows as CSV and as JSON. Numbers are plain, whatever the locale.
#pragma once

#include "report/output.h"

#include <stdio.h>

// Parses the JSON text in a cell of the column params, conditions, tags or flags. Returns NULL for
// any other cell.
json_t *embedded_json(const char *column, const json_t *cell);

void csv_write_header(FILE *file, const Section *section);
void csv_write_row(FILE *file, const json_t *row);

// Returns a unique JSON key for each column. SQL allows two columns with one name, and a JSON
// object would keep only one of them.
char **json_keys_for(const Section *section);
void json_write_row(FILE *file, const Section *section, char *const *keys, const json_t *row);
