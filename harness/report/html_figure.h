// Writes a chart into a page, with its title and caption.
#pragma once

#include "report/html_writer.h"

typedef enum {
    FIGURE_OPENING, // on the first screen, where a `ranges` chart becomes bars that fit any width
    FIGURE_MAIN,    // a part's main chart: all but its first panels are folded away
    FIGURE_FURTHER  // inside a fold
} FigurePlace;

void html_figure_append(HtmlWriter *writer, const PageSection *page_section, const Chart *chart,
                        FigurePlace place);
