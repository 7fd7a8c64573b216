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

// A name, split at its last number: "gpu", "07" and "-ib" for "gpu07-ib".
typedef struct {
    const char *name, *suffix;
    int prefix_length, width; // the width is 0 for a name without a number
    guint64 number;
} SplitName;

static SplitName split_name(const char *name) {
    int end = (int)strlen(name);
    while (end > 0 && !g_ascii_isdigit(name[end - 1]))
        end--;
    int start = end;
    while (start > 0 && g_ascii_isdigit(name[start - 1]))
        start--;
    if (start == end || end - start > 9)
        return (SplitName){name, name};
    return (SplitName){name, name + end, start, end - start,
                       g_ascii_strtoull(name + start, NULL, 10)};
}

// Returns 0 for names that can share one pair of brackets.
static int compare_patterns(const SplitName *a, const SplitName *b) {
    int order = !a->width - !b->width;
    if (!order)
        order = strncmp(a->name, b->name, (size_t)MIN(a->prefix_length, b->prefix_length));
    if (!order)
        order = a->prefix_length - b->prefix_length;
    return order ? order : strcmp(a->suffix, b->suffix);
}

static int compare_split_names(const void *left, const void *right) {
    const SplitName *a = left, *b = right;
    int order = compare_patterns(a, b);
    if (!order)
        order = a->width - b->width;
    return order ? order : strcmp(a->name, b->name);
}

// A range's numbers are padded to the width of its first, so 9-10 and 09-10 are ranges, but not
// 9-010.
static bool continues_range(const SplitName *last, const SplitName *next) {
    return next->number == last->number + 1 &&
           (next->width == last->width || next->name[next->prefix_length] != '0');
}

// Appends the numbers of `count` sorted names of one pattern, as "01-04,07".
static void append_ranges(GString *list, const SplitName *names, guint count) {
    for (guint first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && continues_range(&names[last], &names[last + 1]))
            last++;
        g_string_append_printf(list, "%s%0*" G_GUINT64_FORMAT, first ? "," : "", names[first].width,
                               names[first].number);
        if (last > first)
            g_string_append_printf(list, "-%0*" G_GUINT64_FORMAT, names[last].width,
                                   names[last].number);
    }
}

char *hostlist_compress(const GPtrArray *names) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(SplitName));
    for (guint i = 0; i < names->len; i++) {
        const SplitName name = split_name(names->pdata[i]);
        if (g_hash_table_add(seen, names->pdata[i]))
            g_array_append_val(sorted, name);
    }
    g_array_sort(sorted, compare_split_names);
    GString *list = g_string_new(NULL);
    for (guint start = 0, count = 0; start < sorted->len; start += count) {
        const SplitName *group = &g_array_index(sorted, SplitName, start);
        for (count = 1; start + count < sorted->len && !compare_patterns(group, group + count);)
            count++;
        g_string_append(list, start ? "," : "");
        if (count == 1) {
            g_string_append(list, group->name);
            continue;
        }
        g_string_append_printf(list, "%.*s[", group->prefix_length, group->name);
        append_ranges(list, group, count);
        g_string_append_printf(list, "]%s", group->suffix);
    }
    return g_string_free(list, false);
}
