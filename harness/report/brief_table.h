// Lays out one of a brief's tables within a screen's width, and styles text for a terminal.
#pragma once

#include "report/brief_text.h"

// A style is the parameter of an ANSI "select graphic rendition" sequence.
#define STYLE_BOLD "1"
#define STYLE_FAINT "2"

// Returns NULL for STATE_NONE.
const char *style_of_state(State state);

// `style` may be NULL, for plain text.
void append_styled(GString *text, const char *part, const char *style);

// Appends an empty line, and the table with its first `rows` rows. Wide cells are wrapped. On a
// screen that is too narrow even so, the last columns are left out.
void brief_table_append(GString *text, const BriefTable *table, guint rows, Screen screen);
