// A page as one HTML file, which needs neither a network nor scripts.
#pragma once

#include "report/page.h"

// A chart that cannot be drawn is no error: the page and a notice say so.
char *html_document(const Page *page, GError **error);
