// Writes a Page as one HTML file, which needs neither a network nor scripts.
#pragma once

#include "report/page.h"

// Returns the HTML. A chart that cannot be drawn is not an error: the page and a notice on standard
// error say that it is missing.
char *html_document(const Page *page, GError **error);
