// CSV and JSON: plain numbers, whatever the locale.
#pragma once

#include "report/output.h"

#include <stdio.h>

// The array or object that a cell of params, conditions, tags or flags holds; otherwise NULL.
json_t *embedded_json(const char *column, const json_t *cell);

void csv_write_header(FILE *file, const Section *section);
void csv_write_row(FILE *file, const json_t *row);

// A key for each column. SQL lets two have one name, and an object would keep only one of them.
char **json_keys_for(const Section *section);
void json_write_row(FILE *file, const Section *section, char *const *keys, const json_t *row);
