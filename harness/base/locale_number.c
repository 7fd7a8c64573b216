#include "base/locale_number.h"

#include "base/text.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

enum { LONGEST_PRICE = 100 };

static const char digits[] = "0123456789";

static bool separates_thousands(gunichar letter, char mark) {
    return letter == (mark == '.' ? ',' : '.') || letter == '\'' || letter == 0x2019 ||
           g_unichar_isspace(letter);
}

// Returns NaN if the text is no number with this decimal mark. Groups of two digits are allowed, as
// India writes them.
static double read_with(const char *text, char mark) {
    size_t run = strspn(text, digits);
    if (run > 0 && !text[run]) // most cells
        return g_ascii_strtod(text, NULL);
    g_autoptr(GString) plain = g_string_new(NULL);
    bool is_grouped = false;
    for (; separates_thousands(g_utf8_get_char(text + run), mark); is_grouped = true) {
        if (run > 3 || run < (is_grouped ? 2U : 1U) || (!is_grouped && text[0] == '0'))
            return NAN;
        g_string_append_len(plain, text, (gssize)run);
        text = g_utf8_next_char(text + run);
        run = strspn(text, digits);
    }
    g_string_append_len(plain, text, (gssize)run);
    text += run;
    if (*text == mark) {
        g_string_append_c(plain, '.');
        text++;
    }
    g_string_append(plain, text);
    char *end = NULL;
    const double number = g_ascii_strtod(plain->str, &end);
    const bool is_whole_text = !*end && end > plain->str && !text[strspn(text, "0123456789eE+-")],
               ends_groups = !is_grouped || (run == 3 && !strpbrk(text, "eE"));
    return is_whole_text && ends_groups && !strchr("+-", plain->str[0]) ? number : (double)NAN;
}

// Returns the text from its first digit to its last.
static char *digits_of(const char *text) {
    const char *start = text + strcspn(text, digits), *end = start + strlen(start);
    while (end > start && !g_ascii_isdigit(end[-1]))
        end--;
    return g_strndup(start, (gsize)(end - start));
}

char locale_number_mark(const char *text) {
    if (!strpbrk(text, ".,"))
        return '\0';
    g_autofree char *number = digits_of(text);
    const bool takes_point = !isnan(read_with(number, '.')),
               takes_comma = !isnan(read_with(number, ','));
    return (char)(takes_point == takes_comma ? '\0' : takes_point ? '.' : ',');
}

bool locale_number_parse(const char *text, char mark, double *number, GError **error) {
    const double with_point = read_with(text, '.'), with_comma = read_with(text, ',');
    if (isnan(with_point) && isnan(with_comma))
        return FAIL(error, ERROR_INPUT, "'%.40s' is not a number%s", text,
                    text[0] == '-' ? " from 0 on" : "");
    if (!mark && islessgreater(with_point, with_comma))
        return FAIL(error, ERROR_INPUT,
                    "'%.40s' could be %g or %g; leave out the mark for thousands, or give another "
                    "number of decimals",
                    text, fmax(with_point, with_comma), fmin(with_point, with_comma));
    *number = isnan(with_point) || (mark == ',' && !isnan(with_comma)) ? with_comma : with_point;
    return *number <= (double)LARGEST_WHOLE ||
           FAIL(error, ERROR_INPUT, "'%.40s' is too large", text);
}

// Only known codes are accepted, since another word of three letters may change the amount, as in
// "1.2 Mio".
bool price_set_currency(Price *price, const char *text) {
    static const char *const spellings[] = {"€",   "euro", "euros", "£",  "US$", "US $", "₹", "C$",
                                            "CA$", "A$",   "AU$",   "R$", "zł",  "Kč",   NULL};
    static const char *const codes[] = {"EUR", "EUR", "EUR", "GBP", "USD", "USD", "INR",
                                        "CAD", "CAD", "AUD", "AUD", "BRL", "PLN", "CZK"};
    const int index = name_index(spellings, text);
    g_autofree char *code = g_ascii_strup(index < 0 ? text : codes[index], -1);
    if (!g_regex_match_simple(
            "^(\\p{Sc}|AED|ARS|AUD|BDT|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|"
            "ILS|INR|ISK|JPY|KES|KRW|KZT|MAD|MXN|MYR|NGN|NOK|NZD|PEN|PHP|PKR|PLN|QAR|RON|RSD|RUB|"
            "SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR)\\z",
            code, 0, 0))
        return false;
    SET_TEXT(price->currency, code);
    return true;
}

// Returns true if the currency with this code is written with this sign.
static bool is_sign_of(const char *sign, const char *code) {
    static const char *const dollars[] = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD",
                                          "TWD", "MXN", "ARS", "CLP", "COP", NULL};
    return g_str_equal(sign, "$")
               ? g_strv_contains(dollars, code)
               : g_str_equal(sign, "¥") && (g_str_equal(code, "JPY") || g_str_equal(code, "CNY"));
}

bool price_join_currency(Price *price, const char *currency, GError **error) {
    if (!price->currency[0] || is_sign_of(price->currency, currency))
        SET_TEXT(price->currency, currency);
    return !currency[0] || g_str_equal(price->currency, currency) ||
           is_sign_of(currency, price->currency) ||
           FAIL(error, ERROR_INPUT, "mixed currencies: %s and %s; convert them to one", currency,
                price->currency);
}

// Returns the decimal mark that a currency is usually written with, or 0.
static char usual_mark(const char *currency) {
    static const char *const with_point[] = {"$",   "USD", "GBP", "AUD", "NZD",
                                             "JPY", "CNY", "¥",   "INR", NULL};
    return (char)(g_str_equal(currency, "EUR")            ? ','
                  : g_strv_contains(with_point, currency) ? '.'
                                                          : '\0');
}

// Only an hourly price has three decimals. So in any other, 1,200 is read as twelve hundred if the
// file's decimal mark or the currency's custom agrees, and is ambiguous otherwise.
static char mark_of_price(const char *number, const Price *price, char mark) {
    const char own = locale_number_mark(number), thousands = number[strcspn(number, ".,")];
    const char usual = usual_mark(price->currency), if_whole = thousands == ',' ? '.' : ',';
    if (own)
        return own;
    if (price->is_hourly)
        return (char)(usual && usual == thousands ? usual : mark);
    return (char)(mark == if_whole || usual == if_whole ? if_whole : '\0');
}

bool price_parse(const char *text, char mark, Price *price, GError **error) {
    g_autoptr(GRegex) shape =
        g_regex_new("^(\\D*?)\\s*(\\d(?:.*\\d)?)(?:[.,][-–]+)?\\s*(\\D*)$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > LONGEST_PRICE || !g_regex_match(shape, text, 0, &match))
        return text[0] ? FAIL(error, ERROR_INPUT, "'%.40s' is not a price", text)
                       : FAIL(error, ERROR_INPUT, "the value is missing");
    g_autofree char *before = g_match_info_fetch(match, 1), *number = g_match_info_fetch(match, 2),
                    *after = g_match_info_fetch(match, 3);
    if (g_regex_match_simple("[-−–(]", before, 0, 0) || after[0] == '-')
        return FAIL(error, ERROR_INPUT, "'%.40s' is negative", text);
    Price first = {0}, last = {0};
    if ((before[0] && !price_set_currency(&first, text_trim(before))) ||
        (after[0] && !price_set_currency(&last, text_trim(after))))
        return FAIL(error, ERROR_INPUT,
                    "'%.40s' is not a price, such as 1200, $1,200.00 or 1.200,00 €", text);
    if (!price_join_currency(price, first.currency, error) ||
        !price_join_currency(price, last.currency, error))
        return false;
    return locale_number_parse(number, mark_of_price(number, price, mark), &price->amount, error) &&
           (price->amount > 0 || FAIL(error, ERROR_INPUT, "'%.40s' must be more than zero", text));
}
