// Renders charts as SVG, either inside a page or as a file of their own.
#pragma once

#include "report/page.h"

// Appends one of the chart's panels as an <svg> element. `drawings` counts the panels in the
// document so far, which keeps their ids unique.
bool svg_append_panel(GString *markup, const Chart *chart, json_t *panel, unsigned *drawings,
                      GError **error);

// Returns an SVG file of the page's chart with this name, or of its first chart if `name` is NULL.
// The panels are stacked vertically.
char *svg_document(const Page *page, const char *name, GError **error);
