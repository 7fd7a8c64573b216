#include "report/chart_label.h"

#include "report/escape.h"

#include <string.h>

// Returns a letter's rough width in Arial, on a scale where a digit is 10 wide.
static size_t letter_width(gunichar letter) {
    if (letter >= 128)
        return g_unichar_iswide(letter) || letter == 0x2026 ? 19 : 13;
    if (strchr("MWmw@%", (int)letter))
        return 18;
    if (strchr(" fijlt.,:;()/", (int)letter))
        return 5;
    return g_ascii_isupper((char)letter) ? 13 : 10;
}

static size_t width_in_digits(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += letter_width(g_utf8_get_char(text));
    return (width + 9) / 10;
}

// Shortens "precision=fp64 batch=8" to "fp64 batch=8", since only a bare number needs its key.
static char *without_evident_keys(const char *text) {
    g_autoptr(GRegex) key = g_regex_new("(?<= )[a-z_]+=(?=[\\d.]*[A-Za-z])", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(key, text, -1, 0, "", 0, NULL);
}

char *label_fitted(const char *text, size_t digits) {
    const bool fits = width_in_digits(text) <= digits && (size_t)g_utf8_strlen(text, -1) <= digits;
    g_autofree char *terse = fits ? g_strdup(text) : without_evident_keys(text);
    g_autofree char *shortened = NULL;
    for (size_t letters = digits; !shortened || width_in_digits(shortened) > digits; letters--) {
        g_free(shortened);
        shortened = text_shortened(terse, letters);
    }
    GString *padded = g_string_new(shortened);
    const size_t width = width_in_digits(shortened);
    for (size_t letters = (size_t)g_utf8_strlen(shortened, -1); letters < width; letters++)
        g_string_append_unichar(padded, LABEL_PADDING);
    return g_string_free(padded, false);
}
