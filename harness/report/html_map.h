// Draws a `map` chart in HTML: a row of squares for each node, and a square for each card.
#pragma once

#include "report/chart.h"

void html_map_append(GString *html, const Chart *chart);
