// A table as HTML.
#pragma once

#include "report/page.h"

void grid_append(GString *html, const Grid *grid);
