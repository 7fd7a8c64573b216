#include "report/escape.h"

#include <string.h>

enum { MASK = 0xE000, ASCII = 128, REPLACEMENT = 0xFFFD };

static bool is_harmless(gunichar letter) {
    const bool turns_direction =
        (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    return letter == '\n' || letter == '\t' ||
           !(g_unichar_iscntrl(letter) || turns_direction || letter == 0xFFFE || letter == 0xFFFF);
}

static void append_letter(GString *markup, gunichar letter) {
    static const char *const entities[ASCII] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\r'] = ""};
    if (letter < ASCII && entities[letter])
        g_string_append(markup, entities[letter]);
    else
        g_string_append_unichar(markup, is_harmless(letter) ? letter : REPLACEMENT);
}

void append_escaped(GString *markup, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        append_letter(markup, g_utf8_get_char(at));
}

void append_element(GString *markup, const char *opening, const char *text) {
    if (!text)
        return;
    g_string_append_printf(markup, "<%s>", opening);
    append_escaped(markup, text);
    g_string_append_printf(markup, "</%.*s>", (int)strcspn(opening, " "), opening);
}

char *text_shortened(const char *text, size_t most) {
    const long length = g_utf8_strlen(text, -1), tail = (long)most / 2;
    if ((size_t)length <= most)
        return g_strdup(text);
    g_autofree char *head = g_utf8_substring(text, 0, (long)most - tail - 1);
    return g_strconcat(head, "…", g_utf8_offset_to_pointer(text, length - tail), NULL);
}

static bool is_masked(gunichar letter) {
    return letter >= MASK && letter < MASK + ASCII;
}

void append_masked(GString *data, const char *text) {
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (is_masked(letter) || !is_harmless(letter))
            g_string_append_unichar(data, REPLACEMENT);
        else if (letter < ASCII && letter != ' ' && !g_ascii_isalnum(*at))
            g_string_append_unichar(data, MASK + letter);
        else
            g_string_append_unichar(data, letter);
    }
}

void append_unmasked(GString *markup, const char *svg) {
    for (const char *at = svg; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (is_masked(letter))
            append_letter(markup, letter - MASK);
        else if (letter != LABEL_PADDING)
            g_string_append_unichar(markup, letter);
    }
}
