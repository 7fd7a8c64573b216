// Text that has to fit its place in a chart.
#pragma once

#include <stddef.h>

// The UTF-8 text, shortened to the width of so many digits. gnuplot can only count letters, so a
// text of wide ones is padded with what append_unmasked() takes out again.
char *label_fitted(const char *text, size_t digits);
