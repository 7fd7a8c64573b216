// A tool's text output, a line at a time.
#pragma once

#include "base/input.h"

typedef struct {
    FileLocation location;
    const char *rest;
    GString *line;        // trimmed
    GHashTable *patterns; // compiled, by the address of their text
    GMatchInfo *match;
    GPtrArray *groups;
} LineReader;

void line_reader_init(LineReader *lines, const char *path, const char *text);
void line_reader_clear(LineReader *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineReader, line_reader_clear)

// Goes to the next line that is not empty. False at the end, where the last line stays.
bool line_reader_next(LineReader *lines);

// Is this the last line, and without an end?
bool line_reader_is_unterminated(const LineReader *lines);

// And does it, as far as it goes, begin so?
bool line_reader_is_cut_in(const LineReader *lines, const char *start);

// `pattern` must be a constant. Letter case does not matter.
bool line_reader_match(LineReader *lines, const char *pattern);

// Of the latest match, and good until the next line.
const char *line_reader_group(LineReader *lines, int group);
double line_reader_number(LineReader *lines, int group);

#define CUT_OFF "the file is cut off here, so nothing of it is taken"
#define FAIL_CUT_OFF(error, location) FAIL_AT(error, location, CUT_OFF)
