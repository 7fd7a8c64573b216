// Users' text on its way into HTML, SVG and gnuplot, where it has to stay text.
#pragma once

#include "base/error.h"

// Line breaks stay. What XML cannot hold, and what would reorder the text around it, is replaced.
void append_escaped(GString *markup, const char *text);

// <tag attributes>text</tag>, where `opening` is the tag with its attributes. Nothing for NULL.
void append_element(GString *markup, const char *opening, const char *text);

// At most so many letters, with an ellipsis for the middle. The text must be UTF-8.
char *text_shortened(const char *text, size_t most);

// gnuplot gives quotes, backslashes and more a meaning even in data files. So it gets a
// private-use letter for each ASCII sign, and append_unmasked() puts those back into its SVG.
// It drops LABEL_PADDING.
enum { LABEL_PADDING = 0xE080 };
void append_masked(GString *data, const char *text);
void append_unmasked(GString *markup, const char *svg);
