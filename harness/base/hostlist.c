#include "base/hostlist.h"

#include <string.h>

enum { LONGEST_NAME = 255 };

// Adds every name that starts with `name` and goes on as `rest` says.
static bool expand(GString *name, const char *rest, GPtrArray *names) {
    const size_t length = name->len, plain = strcspn(rest, "[");
    g_string_append_len(name, rest, (gssize)plain);
    bool ok = name->len <= LONGEST_NAME && names->len < MAX_HOSTS;
    if (ok && !rest[plain])
        g_ptr_array_add(names, g_strdup(name->str));
    for (const char *range = rest + plain; ok && *range && *range != ']';) {
        char *end = NULL;
        const guint64 first = g_ascii_strtoull(++range, &end, 10);
        const int width = (int)(end - range);
        const guint64 last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
        ok = first <= last;
        for (guint64 number = first; ok && number <= last; number++) {
            g_string_truncate(name, length + plain);
            g_string_append_printf(name, "%0*" G_GUINT64_FORMAT, width, number);
            ok = expand(name, strchr(end, ']') + 1, names);
        }
        range = end;
    }
    g_string_truncate(name, length);
    return ok;
}

GPtrArray *hostlist_expand(const char *list, GError **error) {
#define RANGE "\\d{1,9}(?:-\\d{1,9})?"
    g_autoptr(GRegex) item =
        g_regex_new("\\G((?:[\\w.-]++|\\[" RANGE "(?:," RANGE ")*+\\])++)(?:,|$)", 0, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    bool ok = true;
    for (g_regex_match(item, list, 0, &match); ok && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 1);
        g_match_info_fetch_pos(match, 0, NULL, &end);
        ok = expand(name, text, names);
    }
    if (ok && end > 0 && !list[end])
        return g_steal_pointer(&names);
    FAIL(error, ERROR_INPUT, "'%.60s' is not a list of up to %d hosts, such as gpu[01-04,07]", list,
         MAX_HOSTS);
    return NULL;
}
