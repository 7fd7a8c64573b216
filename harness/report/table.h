// Lays out one section for people to read, as aligned text or as Markdown.
#pragma once

#include "report/output.h"

#include <stdio.h>

typedef struct Table Table;

Table *table_new(const Section *section, bool markdown);
void table_add(Table *table, const json_t *row);

// Writes the table. A named section without rows is left out, and a verdict is written as
// sentences.
void table_write(const Table *table, FILE *file);
void table_free(Table *table);

// Returns a copy in which nothing reads as Markdown or HTML.
char *escape_markdown(const char *text);
