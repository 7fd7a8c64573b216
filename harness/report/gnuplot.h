// Has gnuplot draw one panel, with a script of scripts/charts.
#pragma once

#include "report/chart.h"

// gnuplot's SVG, with its text still masked. Fails with ERROR_UNSUPPORTED if there is no gnuplot.
char *gnuplot_draw(const Chart *chart, json_t *panel, GError **error);
