#include "import/line_reader.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_LINE = 1 << 12 }; // the rest of a longer one is not looked at

char *plain_output(const char *text, size_t length) {
    char *plain = g_utf8_make_valid(text, (gssize)length), *to = plain;
    for (const char *from = plain; *from;) {
        const size_t code =
            strncmp(from, "\033[", 2) == 0 ? 2 + strspn(from + 2, "0123456789;") : 0;
        if (code && from[code] == 'm') {
            from += code + 1;
        } else if (strncmp(from, "\u00a0", 2) == 0) {
            from += 2;
            *to++ = ' ';
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    return plain;
}

void line_reader_init(LineReader *lines, const char *path, const char *text) {
    *lines = (LineReader){{path, 0, 1},
                          text,
                          g_string_new(NULL),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref),
                          .groups = g_ptr_array_new_with_free_func(g_free)};
}

void line_reader_clear(LineReader *lines) {
    g_string_free(lines->line, true);
    g_clear_pointer(&lines->match, g_match_info_free);
    g_hash_table_unref(lines->patterns);
    g_ptr_array_unref(lines->groups);
}

bool line_reader_next(LineReader *lines) {
    g_ptr_array_set_size(lines->groups, 0);
    const char *at = lines->rest;
    size_t line = MAX(lines->location.line, 1);
    for (; g_ascii_isspace(*at); at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    if (!*at)
        return false;
    const size_t length = strcspn(at, "\r\n");
    g_autofree char *whole = plain_output(at, MIN(length, LONGEST_LINE));
    g_string_assign(lines->line, text_trim(whole));
    lines->rest = at + length;
    lines->location.line = line;
    return true;
}

bool line_reader_is_unterminated(const LineReader *lines) {
    return !*lines->rest;
}

bool line_reader_is_cut_in(const LineReader *lines, const char *start) {
    return line_reader_is_unterminated(lines) &&
           strncmp(lines->line->str, start, MIN(lines->line->len, strlen(start))) == 0;
}

bool line_reader_match(LineReader *lines, const char *pattern) {
    GRegex *regex = g_hash_table_lookup(lines->patterns, pattern);
    if (!regex)
        g_hash_table_insert(lines->patterns, (char *)pattern,
                            regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    g_clear_pointer(&lines->match, g_match_info_free);
    return g_regex_match(regex, lines->line->str, 0, &lines->match);
}

const char *line_reader_group(LineReader *lines, int group) {
    char *text = g_match_info_fetch(lines->match, group);
    g_ptr_array_add(lines->groups, text);
    return text ? text : "";
}

double line_reader_number(LineReader *lines, int group) {
    return g_ascii_strtod(line_reader_group(lines, group), NULL);
}
