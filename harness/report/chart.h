// A chart's rows, sorted into panels and series. docs/page.md lists the columns that they may have.
#pragma once

#include "base/json.h"

typedef struct {
    char *name, *sql;
    json_t *settings; // from the SQL's lines "-- KEY: value"; a row's own KEY goes before them
    json_t *panels;   // by title: an object that has, by series, an array of rows
    size_t most_panels, most_rows; // the second of each series
    json_t *left_out;              // by "panel" and "series", the set of their names
    size_t rows_left_out;
} Chart;

// NULL unless the SQL has a line "-- chart: KIND".
Chart *chart_new(const char *name, const char *sql, size_t most_panels);
void chart_free(Chart *chart);

// Takes over an object with a member for each column that is not NULL.
void chart_add(Chart *chart, json_t *row);

// The row's value, failing that the chart's, failing that NULL.
const json_t *chart_value(const Chart *chart, const json_t *row, const char *key);

// Such as "3 more panels and 1 more series", or NULL if the chart has all its rows.
char *chart_omissions(const Chart *chart);
