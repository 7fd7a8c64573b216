#include "base/rates.h"

#include <glib.h>
#include <stdbool.h>

#include <math.h>
#include <string.h>

// Returns the bytes, flops or pixels per second in one `unit`, and sets `kind` to say which.
// Returns 0 for any other unit, including bits (Gb/s).
static double size_of(const char *unit, char *kind) {
    static const char prefixes[] = "kmgtp";
    g_autoptr(GRegex) regex = g_regex_new("^(?-i:(?![kKMGTP]i?b(?:\\b|ps)))" // not bits
                                          "([kmgtp]?)(i?)(b|bytes?|flops?|pix|pixels?)"
                                          "(?: ?/ ?s(?:ec|econd)?|ps|(?<=flops))$",
                                          G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, unit, 0, &match))
        return 0;
    g_autofree char *prefix = g_match_info_fetch(match, 1), *binary = g_match_info_fetch(match, 2),
                    *thing = g_match_info_fetch(match, 3);
    *kind = g_ascii_tolower(thing[0]);
    return prefix[0] ? pow(binary[0] ? 1024 : 1000,
                           (double)(strchr(prefixes, g_ascii_tolower(prefix[0])) - prefixes + 1))
                     : 1;
}

double rate_factor(const char *unit, const char *wanted) {
    char kind = 0, wanted_kind = 0;
    const double size = size_of(unit, &kind), wanted_size = size_of(wanted, &wanted_kind);
    if (wanted_size > 0)
        return kind == wanted_kind ? size / wanted_size : 0;
    return g_ascii_strcasecmp(unit, wanted) == 0;
}

static double plain_time(const char *unit) {
    static const struct {
        const char *pattern;
        double seconds;
    } times[] = {{"ns(ec)?|nanosecond", 1e-9},
                 {"[uµμ]s(ec)?|microsecond", 1e-6},
                 {"ms(ec)?|millisecond", 1e-3},
                 {"s|sec|second", 1},
                 {"min|minute", 60},
                 {"h|hr|hour", 3600},
                 {"d|day", 86400}};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autofree char *pattern = g_strdup_printf("^\\s*(%s)s?\\s*$", times[i].pattern);
        if (g_regex_match_simple(pattern, unit, G_REGEX_CASELESS, 0))
            return times[i].seconds;
    }
    return 0;
}

double time_factor(const char *unit) {
    g_autoptr(GRegex) per = g_regex_new("/| per ", G_REGEX_CASELESS, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(per, unit, 0);
    if (!parts[0])
        return 0;
    // "s/ns", "s/1000 steps" and "ms/GB" are not the time of one operation.
    const bool is_of_one =
        !parts[1] ||
        (!parts[2] && plain_time(parts[1]) == 0 &&
         !g_regex_match_simple("\\d|^\\s*([kmgt]i?)?(b|bytes?|flops?|pix|pixels?)\\s*$", parts[1],
                               G_REGEX_CASELESS, 0));
    return is_of_one ? plain_time(parts[0]) : 0;
}
