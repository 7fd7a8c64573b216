#include "report/message.h"

#include "base/hostlist.h"
#include "base/text.h"
#include "base/units.h"
#include "report/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS = 8, MOST_BRACKETS = 8, MOST_HOST_LETTERS = 40 };

typedef enum {
    SHARE,
    PERCENT,
    TIMES,
    SIZE,
    TIME,
    DATE,
    RATE,
    MONEY,
    HOSTS,
    SOME_HOSTS,
    LIST,
    CLAUSES,
    CAPITAL,
    PLAIN
} Style;
static const char *const style_names[] = {"share", "percent", "times",   "size",  "time",
                                          "date",  "rate",    "money",   "hosts", "some_hosts",
                                          "list",  "clauses", "capital", NULL};

static bool append_message(GString *text, const json_t *message, GError **error);

static bool is_message(const json_t *value) {
    return json_is_string(json_object_get(value, "template"));
}

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value) || (json_is_array(value) && !json_array_size(value));
}

// Appends the number to so many significant digits, with no exponent and no needless zeros.
static void append_rounded(GString *text, double number, int significant) {
    char format[8], digits[G_ASCII_DTOSTR_BUF_SIZE];
    FORMAT_TEXT(format, "%%.%de", significant - 1);
    g_ascii_formatd(digits, sizeof digits, format, fmin(fabs(number), G_MAXDOUBLE));
    const long exponent = strtol(strchr(digits, 'e') + 1, NULL, 10);
    memmove(digits + 1, digits + 2, (size_t)significant); // drops the decimal point
    long count = significant;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    if (number < 0)
        g_string_append_c(text, '-');
    // `place` is the power of ten that a digit stands for.
    for (long place = MAX(exponent, 0); place >= MIN(exponent - count + 1, 0); place--) {
        const long index = exponent - place;
        if (place == -1)
            g_string_append_c(text, '.');
        g_string_append_c(text, index >= 0 && index < count ? digits[index] : '0');
    }
}

static void append_word(GString *text, const char *word) {
    if (word[0])
        g_string_append_printf(text, " %s", word);
}

static void append_share(GString *text, double share) {
    const double percent = 100 * share;
    if (fabs(percent) < 1)
        append_rounded(text, percent, 2);
    else
        append_rounded(text, round(10 * percent) / 10, 6);
    g_string_append_c(text, '%');
}

static void append_time(GString *text, double seconds) {
    const double days = seconds / 86400;
    if (days >= 1) {
        const bool in_years = days >= 730;
        const double count = in_years ? days / 365.25 : days;
        const double rounded = count < 10 ? round(10 * count) / 10 : round(count);
        append_rounded(text, rounded, 15);
        append_word(text, in_years ? "years" : rounded == 1 ? "day" : "days");
        return;
    }
    // A sentence does without the zeros that line up a table, as in "24.40 us" and "2 h 0 min".
    const ShortString time = format_time(seconds);
    char *unit = NULL;
    append_rounded(text, g_ascii_strtod(time.text, &unit), 4);
    const char *zero = strstr(unit, " 0 ");
    g_string_append_len(text, unit, zero ? zero - unit : -1);
}

static void append_number(GString *text, const json_t *message, const json_t *value, Style style) {
    const double number = json_number_value(value);
    if (style == SHARE) {
        append_share(text, number);
    } else if (style == PERCENT) {
        append_rounded(text, round(100 * number), 15);
        g_string_append_c(text, '%');
    } else if (style == TIMES) {
        // Two digits would round 1.04 to 1, and three claim too much of 5.13.
        append_rounded(text, number, (number >= 1 && number < 2) || number >= 100 ? 3 : 2);
        g_string_append(text, "×");
    } else if (style == SIZE) {
        g_string_append(text, format_size(number).text);
    } else if (style == TIME) {
        append_time(text, number);
    } else if (style == RATE) {
        const char *unit = json_text_at(message, "unit");
        append_rounded(text, number / scale_rate(number, &unit), 4);
        append_word(text, unit);
    } else if (style == MONEY) {
        const bool is_small = fabs(number) < 1000;
        append_rounded(text, is_small ? number : round(number), is_small ? 3 : 15);
        append_word(text, json_text_at(message, "currency"));
    } else if (json_is_integer(value)) {
        g_string_append_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        append_rounded(text, number, 4);
    }
}

// Appends as many of the list's first hosts as fit a table's cell, and the count of the rest.
static void append_some_hosts(GString *text, const char *list) {
    g_autoptr(GPtrArray) names =
        strlen(list) > MOST_HOST_LETTERS ? hostlist_expand(list, NULL) : NULL;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autofree char *start = NULL;
    while (names && shown->len < names->len && (!start || strlen(start) < MOST_HOST_LETTERS / 2)) {
        // The list grows by an eighth, so that a long range of names costs little.
        for (guint more = shown->len / 8 + 1; more > 0 && shown->len < names->len; more--)
            g_ptr_array_add(shown, names->pdata[shown->len]);
        g_free(start);
        start = hostlist_compress(shown);
    }
    g_string_append(text, start ? start : list);
    if (names && shown->len < names->len)
        g_string_append_printf(text, " and %u more", names->len - shown->len);
}

static void append_hosts(GString *text, const json_t *array, Style style) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *name = json_string_value(json_array_get(array, i));
        g_ptr_array_add(names, (char *)(name ? name : "unknown"));
    }
    g_autofree char *list = hostlist_compress(names);
    if (style == SOME_HOSTS)
        append_some_hosts(text, list);
    else
        g_string_append(text, list);
}

static bool append_value(GString *text, const json_t *message, const json_t *value, Style style,
                         GError **error);

static bool append_items(GString *text, const json_t *message, const json_t *array, Style style,
                         GError **error) {
    const size_t count = json_array_size(array);
    const size_t shown = style == CLAUSES ? count : MIN(count, MOST_ITEMS);
    for (size_t i = 0; i < shown; i++) {
        const bool takes_and = i == count - 1 && style != LIST;
        if (i > 0)
            g_string_append(text, style == CLAUSES ? "; " : takes_and ? " and " : ", ");
        if (!append_value(text, message, json_array_get(array, i), style, error))
            return false;
    }
    if (shown < count)
        g_string_append_printf(text, " and %zu more", count - shown);
    return true;
}

// A style that does not suit the value's type is passed over, since the type depends on the data.
static bool append_value(GString *text, const json_t *message, const json_t *value, Style style,
                         GError **error) {
    const char *string = json_string_value(value);
    if (is_absent(value)) {
        g_string_append(text, "unknown");
    } else if (string) {
        const bool has_time = style == DATE && strspn(string, "0123456789-") == 10;
        g_string_append_len(text, string, has_time ? 10 : -1);
    } else if (json_is_number(value)) {
        append_number(text, message, value, style);
    } else if (json_is_array(value) && (style == HOSTS || style == SOME_HOSTS)) {
        append_hosts(text, value, style);
    } else if (json_is_array(value)) {
        return append_items(text, message, value, style, error);
    } else if (is_message(value)) {
        return append_message(text, value, error);
    } else if (is_workload(value)) {
        g_autoptr(json_t) words = workload_message(value);
        return append_message(text, words, error);
    } else {
        g_autofree char *line = json_to_line(value);
        g_string_append(text, line);
    }
    return true;
}

typedef struct {
    GString *text;
    const json_t *message;
    const char *rest; // of the template
} Renderer;

static bool name_template(const Renderer *renderer, GError **error) {
    g_prefix_error(error, "the template '%.200s': ", json_text_at(renderer->message, "template"));
    return false;
}

#define FAIL_IN(renderer, error, ...)                                                              \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), name_template(renderer, error))

// `words` is "SINGULAR|PLURAL".
static bool append_noun(const Renderer *renderer, const json_t *value, const char *words,
                        GError **error) {
    const char *bar = strchr(words, '|');
    if (!bar || strchr(bar + 1, '|'))
        return FAIL_IN(renderer, error, "expected two words, as in {count|card|cards}");
    if (json_array_size(value) == 1 || json_number_value(value) == 1)
        g_string_append_len(renderer->text, words, bar - words);
    else
        g_string_append(renderer->text, bar + 1);
    return true;
}

// To SQLite a workload is text. So in a value that is named `work`, `works` or `..._work`, text is
// read as a workload where it is one.
static json_t *read_workloads(const char *name, json_t *value) {
    if (!g_str_equal(name, "work") && !g_str_equal(name, "works") &&
        !g_str_has_suffix(name, "_work"))
        return json_incref(value);
    if (json_is_array(value)) {
        json_t *items = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(items, read_workloads(name, json_array_get(value, i)));
        return items;
    }
    g_autoptr(json_t) parsed =
        json_is_string(value) ? json_loads(json_string_value(value), 0, NULL) : NULL;
    return json_incref(is_workload(parsed) ? parsed : value);
}

static void capitalise(GString *text, size_t start) {
    text->str[start] = g_ascii_toupper(text->str[start]);
}

// Renders the field that follows a "{". Sets `lacks_value` if the field's value is absent.
static bool append_field(Renderer *renderer, bool *lacks_value, GError **error) {
    const size_t length = strcspn(renderer->rest, "{}");
    if (renderer->rest[length] != '}')
        return FAIL_IN(renderer, error, "a { has no }");
    g_autofree char *name = g_strndup(renderer->rest, length);
    renderer->rest += length + 1;
    char *end = name;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    const char mark = *end;
    if (end == name || (mark && mark != ':' && mark != '|'))
        return FAIL_IN(renderer, error, "{%.60s} does not start with a value's name", name);
    *end = '\0';
    g_autoptr(json_t) value = read_workloads(name, json_object_get(renderer->message, name));
    *lacks_value |= is_absent(value);
    if (mark == '|')
        return append_noun(renderer, value, end + 1, error);
    const int style = mark ? name_find("format", style_names, end + 1, error) : PLAIN;
    if (style < 0)
        return name_template(renderer, error);
    const size_t start = renderer->text->len;
    const bool ok = append_value(renderer->text, renderer->message, value, (Style)style, error);
    if (style == CAPITAL)
        capitalise(renderer->text, start);
    return ok;
}

// Renders up to the end of the template or, inside `depth` brackets, up to the next "]".
static bool append_part(Renderer *renderer, int depth, GError **error) {
    if (depth > MOST_BRACKETS)
        return FAIL_IN(renderer, error, "brackets are nested more than %d deep", MOST_BRACKETS);
    const size_t start = renderer->text->len;
    bool lacks_value = false, ok = true;
    while (ok && *renderer->rest && *renderer->rest != ']') {
        const char next = *renderer->rest++;
        if (next == '\\' && *renderer->rest && strchr("[]{}", *renderer->rest))
            g_string_append_c(renderer->text, *renderer->rest++);
        else if (next == '{')
            ok = append_field(renderer, &lacks_value, error);
        else if (next == '[')
            ok = append_part(renderer, depth + 1, error);
        else if (next == '}')
            ok = FAIL_IN(renderer, error, "a } has no {");
        else
            g_string_append_c(renderer->text, next);
    }
    if (!ok)
        return false;
    if (depth == 0)
        return !*renderer->rest || FAIL_IN(renderer, error, "a ] has no [");
    if (!*renderer->rest)
        return FAIL_IN(renderer, error, "a [ has no ]");
    renderer->rest++;
    if (lacks_value)
        g_string_truncate(renderer->text, start);
    return true;
}

static bool append_message(GString *text, const json_t *message, GError **error) {
    Renderer renderer = {text, message, json_text_at(message, "template")};
    return append_part(&renderer, 0, error);
}

json_t *message_render(json_t *cell, GError **error) {
    g_autoptr(json_t) message =
        json_is_string(cell) ? json_loads(json_string_value(cell), JSON_ALLOW_NUL, NULL) : NULL;
    if (!is_message(message) && !is_workload(message))
        return json_incref(cell);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!append_value(text, NULL, message, PLAIN, error))
        return NULL;
    if (!is_message(message))
        capitalise(text, 0);
    return json_text(text->str);
}
