// Sections on their way into a page's last chapter: as verdicts, a chart or a table.
#pragma once

#include "report/output.h"

typedef struct {
    Page *page;
    const Section *section;
    Chart *chart; // at most one of these two; with neither, the section is a verdict
    HtmlTable *table;
} PageBuilder;

PageBuilder page_builder_begin(Page *page, const Section *section);
void page_builder_add(const PageBuilder *builder, const json_t *row);
void page_builder_end(const PageBuilder *builder);
