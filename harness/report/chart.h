// Collects a chart's rows, grouped into panels and series. docs/page.md lists the columns that a
// row may have.
#pragma once

#include "base/json.h"

typedef struct {
    char *name, *sql;
    // Settings come from the SQL's lines "-- KEY: value". A row's own column KEY overrides the
    // setting.
    json_t *settings;
    // Maps each panel's title to an object, which maps each series' name to an array of rows.
    json_t *panels;
    size_t most_panels, most_rows; // most_rows is the limit for each series
    json_t *left_out;              // the names that did not fit, under "panel" and "series"
    size_t rows_left_out;
} Chart;

// Returns NULL unless the SQL has a line "-- chart: KIND".
Chart *chart_new(const char *name, const char *sql, size_t most_panels);
void chart_free(Chart *chart);

// Returns true if the chart's line "-- chart: KIND" names this kind.
bool chart_is(const Chart *chart, const char *kind);

// Adds a row, and takes ownership of it. The row is an object with a member for each column that is
// not NULL.
void chart_add(Chart *chart, json_t *row);

// Returns the row's value for `key`, or else the chart's setting, or else NULL.
const json_t *chart_value(const Chart *chart, const json_t *row, const char *key);

// Describes what did not fit, such as "3 more panels and 1 more series". Returns NULL if every row
// is in the chart.
char *chart_omissions(const Chart *chart);
