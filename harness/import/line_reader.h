// Reads a tool's text output one line at a time, and matches lines against regular expressions.
#pragma once

#include "base/input.h"

typedef struct {
    FileLocation location;
    const char *rest;
    GString *line;        // the current line, trimmed
    GHashTable *patterns; // compiled patterns, keyed by the address of their text
    GMatchInfo *match;
    GPtrArray *groups;
} LineReader;

// Returns valid UTF-8 for the first `length` bytes, without a terminal's colour codes and with
// ordinary spaces for no-break ones, as in output that was copied from a screen or a web page.
char *plain_output(const char *text, size_t length);

void line_reader_init(LineReader *lines, const char *path, const char *text);
void line_reader_clear(LineReader *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineReader, line_reader_clear)

// Advances to the next line that is not empty. Returns false at the end, and keeps the last line.
bool line_reader_next(LineReader *lines);

// Returns true if the current line is the last and has no line break, as in a file that was cut
// off.
bool line_reader_is_unterminated(const LineReader *lines);

// Returns true if the line is unterminated and, as far as it goes, begins with `start`.
bool line_reader_is_cut_in(const LineReader *lines, const char *start);

// Matches the current line, ignoring letter case. `pattern` must be a string constant.
bool line_reader_match(LineReader *lines, const char *pattern);

// Returns a group of the latest match. The string is valid until the next line is read.
const char *line_reader_group(LineReader *lines, int group);
double line_reader_number(LineReader *lines, int group);

#define CUT_OFF "the file is cut off here, so nothing of it is taken"
#define FAIL_CUT_OFF(error, location) FAIL_AT(error, location, CUT_OFF)
