// An importer reads one tool's output. It is one file of this folder, and a line of import.c.
#pragma once

#include "import/parsed.h"

typedef struct {
    const char *name; // its results' `origin`
    bool (*recognise)(const char *text);
    // Every error is ERROR_INPUT. A file that is cut off is one.
    bool (*read)(const char *text, ParsedFile *parsed, GError **error);
    // A figure is the same one in any file, so that a list that has grown adds only what is new.
    bool results_stand_alone;
} Importer;

extern const Importer babelstream_importer, clpeak_importer, gearshifft_importer,
    nvbandwidth_importer, csv_results_importer;
