// Adds the rows of one output Section to the last PageSection of a page, as verdicts, as a chart or
// as a table.
#pragma once

#include "report/output.h"

typedef struct {
    Page *page;
    const Section *section;
    // At most one of `chart` and `table` is set. With neither, the rows are verdicts.
    Chart *chart;
    HtmlTable *table;
} PageBuilder;

PageBuilder page_builder_begin(Page *page, const Section *section);
void page_builder_add(const PageBuilder *builder, const json_t *row);
void page_builder_end(const PageBuilder *builder);
