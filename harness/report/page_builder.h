// Sections on their way into a page's last chapter: as verdicts, a chart or a table.
#pragma once

#include "report/output.h"

typedef struct {
    Page *page;
    const Section *section;
    Chart *chart; // at most one of these two; with neither, the section is a verdict
    Grid *grid;
} Binder;

Binder binder_begin(Page *page, const Section *section);
void binder_add(const Binder *binder, const json_t *row);
void binder_end(const Binder *binder);
