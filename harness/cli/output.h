// Opens a command's output, and prints to it from the database.
#pragma once

#include "cli/options.h"

// Returns the sentence and, if --db was given, a reminder that a brief's commands need it too.
char *brief_footer(const Arguments *arguments, const char *sentence);

// Opens the output that --format and -o ask for.
Output *open_output(const Arguments *arguments, GError **error);

// Adds the selection and --param to the page's subtitle, since a page's reader does not see the
// command line.
void add_options_to_subtitle(Page *page, const Arguments *arguments);

// What a command does if its database does not exist.
typedef enum {
    MISSING_IS_ERROR,
    // The reader first runs on an empty database, so that a fault in the user's file is reported
    // instead.
    MISSING_IS_ERROR_AFTER_INPUT,
    MISSING_IS_EMPTY // the catalogue and the reference results can answer
} MissingDatabase;

typedef struct {
    const Arguments *arguments;
    const void *request; // as given to print_from_database()
    Output *output;
    Gate gate; // the reader may set the exit status here
} PrintContext;

// Opens the database, calls `reader` with a PrintContext, and prints the rows that it produced.
ExitStatus print_from_database(const Arguments *arguments, MissingDatabase missing,
                               DatabaseReadFn reader, const void *request, GError **error);
