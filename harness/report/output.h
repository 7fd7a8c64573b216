// Rows on their way out, in any of the formats. Nothing reaches the destination before
// output_commit(): an error leaves no half of a table, and a slow reader holds no database lock.
#pragma once

#include "report/page.h"

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_SVG
} Format;

extern const char *const format_names[];

typedef struct {
    const char *name;           // NULL where the output has no sections
    const char *const *columns; // NULL-terminated
    // For people, these columns become a heading over the rows that share them. May be NULL.
    const char *const *heading;
    bool to_stderr;  // its first column goes to standard error, and not into the output
    const char *sql; // that gives the rows, with the comments before it; may be NULL
} Section;

typedef struct Output Output;

// Without a path, it goes to standard output. A path that cannot be written is refused now.
Output *output_open(Format format, const char *path, GError **error);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

// Forgets all that it was given.
void output_restart(Output *output);

Format output_format(const Output *output);

static inline bool output_is_text(const Output *output) {
    return output_format(output) != FORMAT_CSV && output_format(output) != FORMAT_JSON;
}

// The page that HTML and SVG fill, and NULL in any other format. output_restart() replaces it.
Page *output_page(const Output *output);

// SVG gives one chart of the page: the one of this name, and otherwise the first.
void output_choose_chart(Output *output, const char *name);

// The section must stay as it is until its end.
void output_begin(Output *output, const Section *section);
void output_row(Output *output, json_t *row); // takes over an array, with a value for each column
void output_end(Output *output);

bool output_commit(Output *output, GError **error);
