// Shortens labels so that they fit in a chart.
#pragma once

#include <stddef.h>

// Returns the UTF-8 text, shortened to the width of `digits` digits. gnuplot measures text by
// counting letters, so a text of wide letters is padded with LABEL_PADDING, which append_unmasked()
// removes again.
char *label_fitted(const char *text, size_t digits);
