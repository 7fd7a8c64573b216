// What a page holds. html.h writes it out; docs/page.md describes it.
#pragma once

#include "report/chart.h"

typedef struct {
    char *name; // as the SQL has it
    bool in_heading, has_numbers;
} HtmlColumn;

// A table, with its values already spelt out for people.
typedef struct {
    char *name; // NULL for a query's
    char *sql;  // NULL if its rows came from elsewhere
    GArray *columns;
    GPtrArray *rows; // each a NULL-terminated text for each column
    size_t rows_left_out;
} HtmlTable;

// One report's share of a page. Any of the texts may be NULL.
typedef struct {
    char *title, *description, *sql;
    char *command; // that gives what was left out
    GPtrArray *verdicts, *tables, *charts;
    bool is_appendix; // its sentences are no verdicts, and stay with its tables
} PageSection;

typedef struct {
    char *title; // with one, the verdicts of all chapters come first; without, it has one chapter
    char *subtitle;
    GPtrArray *sections;
    size_t most_rows, most_panels, most_verdicts; // of a grid, a chart and a chapter
    size_t sample_rows;                           // that a grid keeps if it has more than the most
} Page;

// It starts without limits.
Page *page_new(void);
void page_free(Page *page);

// What these give belongs to the page.
PageSection *page_add_section(Page *page);
PageSection *page_last_section(Page *page); // adds the first if there is none
HtmlTable *page_section_add_table(PageSection *section, const char *name, const char *sql);

// "near_and_far" as "Near and far".
char *name_as_title(const char *name);
