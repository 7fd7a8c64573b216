// Writes the tables of a page as HTML.
#pragma once

#include "report/page.h"

void html_table_append(GString *html, const HtmlTable *table);
void html_brief_table_append(GString *html, const BriefTable *table);
