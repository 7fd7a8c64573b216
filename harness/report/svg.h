// Charts as SVG: within a page, or as a file.
#pragma once

#include "report/page.h"

// An <svg> for each panel. `drawings` counts those of the document, and keeps their ids apart.
bool svg_append_panels(GString *markup, const Chart *chart, unsigned *drawings, GError **error);

// The page's chart of that name, or without one its first, with the panels below each other.
char *svg_document(const Page *page, const char *name, GError **error);
