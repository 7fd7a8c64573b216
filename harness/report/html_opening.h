// Writes a page's first screen: the overall state, each question's answer, and the opening charts.
#pragma once

#include "report/html_writer.h"

void html_opening_append(HtmlWriter *writer);
