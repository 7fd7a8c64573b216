// Writes one table of a page as HTML.
#pragma once

#include "report/page.h"

void html_table_append(GString *html, const HtmlTable *table);
