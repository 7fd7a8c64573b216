// Writes the part of a page that one report fills: the answer, the main chart and the short tables,
// with everything else folded away.
#pragma once

#include "report/html_writer.h"

void html_part_append(HtmlWriter *writer, const PageSection *page_section, guint number);
