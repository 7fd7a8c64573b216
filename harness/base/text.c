#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 48 };

int name_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

static bool same_letter(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

// Counts the letters to add, drop, change or swap to turn one name into the other. Only the first
// LONGEST_NAME letters count.
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            least = MIN(least, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[rows][columns];
}

static const char *nearest_name(const char *name, const char *const *names) {
    const char *nearest = NULL;
    size_t least = MIN(strlen(name), LONGEST_NAME) / 2 + 1;
    for (; *names; names++) {
        const size_t distance = edit_distance(name, *names);
        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}

int name_find(const char *what, const char *const *names, const char *name, GError **error) {
    const int index = name_index(names, name);
    if (index >= 0)
        return index;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "unknown %s '%.60s'", what, name);
    const char *nearest = nearest_name(name, names);
    if (nearest)
        g_string_append_printf(message, "; did you mean '%s'?", nearest);
    for (size_t i = 0; names[i]; i++)
        g_string_append_printf(message, "%s%s", i ? ", " : " (choices: ", names[i]);
    g_string_append(message, names[0] ? ")" : " (there are none)");
    FAIL(error, ERROR_INPUT, "%s", message->str);
    return -1;
}

char *text_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (letter == '\n')
            g_string_append(printable, "\\n");
        else if (g_unichar_iscntrl(letter))
            g_string_append_printf(printable, "\\x%02x", letter);
        else
            g_string_append_unichar(printable, letter);
    }
    return g_string_free(printable, false);
}

char *text_trim(char *text) {
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    for (char *last = text + strlen(text);
         (last = g_utf8_find_prev_char(text, last)) && g_unichar_isspace(g_utf8_get_char(last));)
        *last = '\0';
    return text;
}

char *text_letters_and_digits(const char *text) {
    GString *kept = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(kept, g_ascii_tolower(*text));
    return g_string_free(kept, false);
}

void log_notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    fprintf(stderr, "gpuvet: %s\n", printable);
}

char *name_as_title(const char *name) {
    char *title = g_strdelimit(g_strdup(name), "_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}
