// What the writers of a page's pieces share.
#pragma once

#include "report/page.h"

typedef struct {
    const Page *page;
    GString *html;
    unsigned drawings; // the panels that gnuplot has drawn so far
    bool gave_notice;  // that a chart is missing
} HtmlWriter;

// Returns the style sheet's class for the state.
const char *html_state_class(State state);

// Appends the state as a sign and a word, which can be read without their colour. `word` replaces
// the usual word unless it is NULL. Appends nothing for STATE_NONE.
void html_append_state(GString *html, State state, const char *word);
void html_append_section_state(GString *html, const PageSection *page_section);

// Appends SQL, folded away below `summary`. Appends nothing if `sql` is NULL.
void html_append_sql(GString *html, const char *summary, const char *sql);

// Says that `what` was left out of a report's section, and which command gives it.
void html_append_omission(GString *html, const char *what, const PageSection *page_section,
                          const char *section, bool is_chart);
