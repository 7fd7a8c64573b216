// A tool's text output, a line at a time.
#pragma once

#include "base/input.h"

typedef struct {
    Place place;
    const char *rest;
    GString *line;        // trimmed
    GHashTable *patterns; // compiled, by the address of their text
    GMatchInfo *match;
    GPtrArray *groups;
} Lines;

void lines_init(Lines *lines, const char *path, const char *text);
void lines_clear(Lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

// Goes to the next line that is not empty. False at the end, where the last line stays.
bool lines_next(Lines *lines);

// Is this the last line, and without an end?
bool lines_break_off(const Lines *lines);

// And does it, as far as it goes, begin so?
bool lines_break_off_in(const Lines *lines, const char *start);

// `pattern` must be a constant. Letter case does not matter.
bool lines_match(Lines *lines, const char *pattern);

// Of the latest match, and good until the next line.
const char *lines_group(Lines *lines, int group);
double lines_number(Lines *lines, int group);

#define CUT_OFF "the file is cut off here, so nothing of it is taken"
#define FAIL_CUT_OFF(error, place) FAIL_AT(error, place, CUT_OFF)
