// The interface of an importer, which reads one tool's output. To add an importer, write one file
// in this folder and list it in import.c.
#pragma once

#include "import/parsed.h"

typedef struct {
    const char *name; // stored as the `origin` of its results
    bool (*recognise)(const char *text);
    // Parses the text into `parsed`. Every error is ERROR_INPUT; a file that is cut off is an
    // error.
    bool (*read)(const char *text, ParsedFile *parsed, GError **error);
    // If true, a result's id does not depend on the file that holds it, so importing a list that
    // has grown adds only the new rows.
    bool results_stand_alone;
    bool may_have_errors; // the text is what a tool printed, perhaps with its error messages
} Importer;

extern const Importer babelstream_importer, clpeak_importer, gearshifft_importer,
    nvbandwidth_importer, csv_results_importer, nccl_tests_importer, osu_importer,
    ib_write_bw_importer;
