// Draws one panel of a chart by running gnuplot with a script from scripts/charts.
#pragma once

#include "report/chart.h"

// Returns gnuplot's SVG, in which the text is still masked (see report/escape.h). Fails with
// ERROR_UNSUPPORTED if gnuplot is not installed.
char *gnuplot_draw(const Chart *chart, json_t *panel, GError **error);
