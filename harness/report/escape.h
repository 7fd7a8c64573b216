// Escapes users' text for HTML, SVG and gnuplot, so that none of them reads it as markup or code.
#pragma once

#include "base/error.h"

// Appends text escaped for HTML or XML. Line breaks are kept. Characters that XML forbids, or that
// change the direction of the surrounding text, are replaced.
void append_escaped(GString *markup, const char *text);

// Appends <tag attributes>text</tag>, where `opening` is the tag with its attributes. Appends
// nothing if `text` is NULL.
void append_element(GString *markup, const char *opening, const char *text);

// Returns the UTF-8 text cut to at most `most` letters, with an ellipsis in place of its middle.
char *text_shortened(const char *text, size_t most);

// gnuplot interprets quotes, backslashes and other signs even in data files. So append_masked()
// replaces each ASCII sign with a private-use character, and append_unmasked() restores the signs
// in gnuplot's SVG and drops LABEL_PADDING.
enum { LABEL_PADDING = 0xE080 };
void append_masked(GString *data, const char *text);
void append_unmasked(GString *markup, const char *svg);
