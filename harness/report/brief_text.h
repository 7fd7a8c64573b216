// Lays out a brief as text that fits one screen.
#pragma once

#include "report/brief.h"

enum { SCREEN_LINES = 50, SCREEN_COLUMNS = 120 };

typedef struct {
    size_t columns;
    bool has_colour;
} Screen;

// Describes standard output. A narrow terminal, or COLUMNS, lowers the width. Only a terminal gets
// colour, and none with NO_COLOR or TERM=dumb.
Screen screen_of_stdout(void);

// Returns the whole brief and then the footer, in at most SCREEN_LINES lines. The tables lose rows
// to fit.
char *brief_text(const Brief *brief, const char *footer, Screen screen);

// Returns only the question, the scope and the answer, to stand above a report's full tables.
char *brief_lead_text(const Brief *brief, Screen screen);
char *brief_lead_markdown(const Brief *brief);
