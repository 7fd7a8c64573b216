// Holds the contents of an HTML page: answers, tables and charts. report/html.h writes the page
// out, and docs/page.md describes it.
#pragma once

#include "report/brief.h"
#include "report/chart.h"

typedef struct {
    char *name; // as the SQL has it
    bool in_heading, has_numbers;
} HtmlColumn;

// A table whose values are already formatted for people.
typedef struct {
    char *name; // NULL for the table of `gpuvet query`
    char *sql;  // NULL if the rows did not come from SQL
    GArray *columns;
    GPtrArray *rows; // each row is a NULL-terminated list of cell texts
    size_t rows_left_out;
} HtmlTable;

// The part of a page that one report fills. Any of the strings may be NULL.
typedef struct {
    char *question, *sql;
    char *command; // the command that prints the rows that were left out
    GPtrArray *verdicts, *tables, *charts;
    Brief *brief; // NULL if the report has none
    State state;  // from the report's exit status; page_section_state() prefers the brief's
    size_t unproven_alerts, untested_alerts; // an untested alert also counts as unproven
    bool is_appendix;                        // has no answer, and so is not on the first screen
    bool must_pass;                          // the page as a whole passes only if this part does
    const Chart *opening_chart;              // of `charts`, the one on the first screen, or NULL
} PageSection;

typedef struct {
    // A page with a title opens with the answers of all its sections. A page without a title has
    // one section.
    char *title;
    char *scope;    // what was tested, and when; may be NULL
    char *subtitle; // the options that the page was made with; may be NULL
    GPtrArray *sections;
    size_t most_rows, most_panels, most_verdicts; // per table, per chart and per section
    // A table with more than `most_rows` rows is cut to this many.
    size_t sample_rows;
} Page;

// Returns an empty page, with no limits on its size.
Page *page_new(void);
void page_free(Page *page);

// The page owns the sections and tables that these functions return.
PageSection *page_add_section(Page *page);
PageSection *page_last_section(Page *page); // adds a section if there is none
HtmlTable *page_section_add_table(PageSection *section, const char *name, const char *sql);

State page_section_state(const PageSection *section);

// Returns STATE_FAIL if any section fails. Otherwise returns STATE_PASS if there are sections that
// must pass and all of them do, and else STATE_UNPROVEN.
State page_state(const Page *page);
