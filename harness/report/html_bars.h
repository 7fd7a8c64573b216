// Draws a `ranges` chart as bars in HTML, which stay readable at any width and need no gnuplot.
#pragma once

#include "report/chart.h"

void html_bars_append(GString *html, const Chart *chart);
