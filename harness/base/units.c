#include "base/units.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    double factor;
} Unit;

typedef struct {
    const char *example;
    const Unit *units; // ended by one without a name
} Quantity;

enum { DAY = 24 * 3600, HOTTEST_CELSIUS = 130 };

static const Unit no_units[] = {{"", 1}, {0}};
static const Unit share_units[] = {{"", 1}, {"%", 0.01}, {0}};
static const Unit time_units[] = {{"ns", 1e-9},
                                  {"us", 1e-6},
                                  {"µs", 1e-6},
                                  {"ms", 1e-3},
                                  {"s", 1},
                                  {"sec", 1},
                                  {"second", 1},
                                  {"seconds", 1},
                                  {"min", 60},
                                  {"minute", 60},
                                  {"minutes", 60},
                                  {"h", 3600},
                                  {"hr", 3600},
                                  {"hrs", 3600},
                                  {"hour", 3600},
                                  {"hours", 3600},
                                  {"d", DAY},
                                  {"day", DAY},
                                  {"days", DAY},
                                  {"w", 7 * DAY},
                                  {"week", 7 * DAY},
                                  {"weeks", 7 * DAY},
                                  {"y", 365 * DAY},
                                  {"year", 365 * DAY},
                                  {"years", 365 * DAY},
                                  {0}};
static const Unit celsius_units[] = {{"", 1},   {"C", 1}, {"°C", 1}, {"° C", 1},
                                     {"ºC", 1}, {"℃", 1}, {0}};
static const Unit size_units[] = {
    {"", 1},         {"B", 1},      {"KiB", 0x1p10}, {"K", 0x1p10},   {"kB", 1e3},
    {"MiB", 0x1p20}, {"M", 0x1p20}, {"MB", 1e6},     {"GiB", 0x1p30}, {"G", 0x1p30},
    {"GB", 1e9},     {"T", 0x1p40}, {"TiB", 0x1p40}, {"TB", 1e12},    {0}};

static const char digits[] = "0123456789";

// The length of the decimal number that `text` starts with. strtod would also take 0x10 and nan.
static size_t number_length(const char *text) {
    size_t length = strspn(text, digits);
    if (text[length] == '.' && g_ascii_isdigit(text[length + 1]))
        length += 1 + strspn(text + length + 1, digits);
    if (length > 0 && g_ascii_tolower(text[length]) == 'e') {
        const size_t exponent = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');
        if (g_ascii_isdigit(text[exponent]))
            length = exponent + strspn(text + exponent, digits);
    }
    return length;
}

// No-break spaces are skipped too, since text pasted from a document has them.
static const char *skip_spaces(const char *text) {
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

static bool parse_quantity(const char *text, Quantity quantity, double *value, GError **error) {
    const size_t length = number_length(text);
    const char *suffix = skip_spaces(text + length);
    for (const Unit *unit = quantity.units; length > 0 && unit->name; unit++) {
        if (g_ascii_strcasecmp(suffix, unit->name) != 0)
            continue;
        *value = g_ascii_strtod(text, NULL) * unit->factor;
        return *value <= (double)LARGEST_WHOLE ||
               FAIL(error, ERROR_INPUT, "'%.60s' is too large", text);
    }
    const char *hint = "";
    if (text[0] == '-')
        hint = "; it cannot be negative";
    else if (length > 0 && *suffix == '\0')
        hint = "; it needs a unit";
    else if (length > 0 && *suffix == ',')
        hint = "; write a decimal point, no thousands separator, and a list in [brackets]";
    return FAIL(error, ERROR_INPUT, "'%.60s' is not %s%s", text, quantity.example, hint);
}

static bool require_positive(const char *text, double value, GError **error) {
    return value > 0 || FAIL(error, ERROR_INPUT, "'%.60s' must be more than zero", text);
}

bool parse_number(const char *text, double *number, GError **error) {
    return parse_quantity(text, (Quantity){"a number", no_units}, number, error) &&
           require_positive(text, *number, error);
}

bool parse_count(const char *text, uint64_t *count, GError **error) {
    double value = 0;
    if (!parse_quantity(text, (Quantity){"a whole number", no_units}, &value, error))
        return false;
    *count = (uint64_t)value;
    return value == floor(value) || FAIL(error, ERROR_INPUT, "'%.60s' is not a whole number", text);
}

bool parse_size(const char *text, uint64_t *bytes, GError **error) {
    const Quantity size = {"a size, such as 4096, 64KiB, 256MiB or 1GB", size_units};
    double value = 0;
    if (!parse_quantity(text, size, &value, error) || !require_positive(text, value, error))
        return false;
    *bytes = (uint64_t)round(value);
    return (value >= 1 && (value == floor(value) || text[number_length(text)] != '\0')) ||
           FAIL(error, ERROR_INPUT, "'%.60s' is not a whole number of bytes", text);
}

static bool parse_clock_time(const char *text, double *seconds) {
    if (!g_regex_match_simple("^\\d{1,4}:[0-5]\\d:[0-5]\\d$", text, G_REGEX_DOLLAR_ENDONLY, 0))
        return false;
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    *seconds = 0;
    for (char **part = parts; *part; part++)
        *seconds = *seconds * 60 + g_ascii_strtod(*part, NULL);
    return true;
}

static bool parse_seconds(const char *text, const char *example, double *seconds, GError **error) {
    return (parse_clock_time(text, seconds) ||
            parse_quantity(text, (Quantity){example, time_units}, seconds, error)) &&
           require_positive(text, *seconds, error);
}

bool parse_time(const char *text, double *seconds, GError **error) {
    return parse_seconds(text, "a time, such as 500ms, 2s or 10min", seconds, error);
}

bool parse_period(const char *text, double *seconds, GError **error) {
    return parse_seconds(text, "a length of time, such as 30min, 12h, 30d, 2w or 1y", seconds,
                         error);
}

bool parse_celsius(const char *text, double *celsius, GError **error) {
    const Quantity temperature = {"a temperature in degrees Celsius, such as 85C", celsius_units};
    return parse_quantity(text, temperature, celsius, error) &&
           require_positive(text, *celsius, error) &&
           (*celsius <= HOTTEST_CELSIUS ||
            FAIL(error, ERROR_INPUT,
                 "'%.60s' is hotter than any GPU runs; give degrees Celsius, such as 85C", text));
}

bool parse_ratio(const char *text, double *ratio, GError **error) {
    const Quantity quantity = {"a share, such as 0.5 or 50%", share_units};
    return parse_quantity(text, quantity, ratio, error) && require_positive(text, *ratio, error);
}

bool parse_share(const char *text, double *share, GError **error) {
    return parse_ratio(text, share, error) &&
           (*share <= 1 || FAIL(error, ERROR_INPUT, "'%.60s' is more than 100%%", text));
}

bool parse_tolerance(const char *text, double *share, GError **error) {
    return parse_share(text, share, error) &&
           (*share < 1 || strchr(text, '%') ||
            FAIL(error, ERROR_INPUT, "'%.60s' is ambiguous; write 1%% or 100%%", text));
}

const char *const switch_names[] = {"false",    "true",    "no", "yes", "off", "on",
                                    "disabled", "enabled", "0",  "1",   NULL};

bool parse_switch(const char *text, bool *on, GError **error) {
    const int index = name_index(switch_names, text);
    *on = index % 2 == 1;
    return index >= 0 || FAIL(error, ERROR_INPUT, "'%.60s' is neither true nor false", text);
}

ShortString format_number(double number) {
    const double size = fabs(number);
    ShortString label;
    // Only a number that nobody could read in full, such as a rounding error, gets an exponent.
    if (size >= 1e-9 && size < 1e18)
        FORMAT_TEXT(label.text, "%.*f", MAX(0, 3 - (int)floor(log10(size * 1.00005))), number);
    else
        FORMAT_TEXT(label.text, "%.4g", number);
    return label;
}

static const char *const binary_units[] = {"B", "KiB", "MiB", "GiB", "TiB"};

ShortString format_size(double bytes) {
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < G_N_ELEMENTS(binary_units); unit++)
        bytes /= 1024;
    ShortString label;
    FORMAT_TEXT(label.text, "%.4g %s", bytes, binary_units[unit]);
    return label;
}

ShortString format_exact_size(uint64_t bytes) {
    size_t unit = 0;
    for (; bytes > 0 && bytes % 1024 == 0 && unit + 1 < G_N_ELEMENTS(binary_units); unit++)
        bytes /= 1024;
    ShortString label;
    FORMAT_TEXT(label.text, "%" PRIu64 "%s", bytes, binary_units[unit]);
    return label;
}

ShortString format_time(double seconds) {
    static const Unit steps[] = {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
    const double whole = round(seconds), minutes = round(seconds / 60);
    ShortString label;
    if (whole >= 3600) {
        FORMAT_TEXT(label.text, "%.0f h %.0f min", floor(minutes / 60), fmod(minutes, 60));
    } else if (whole >= 100) {
        FORMAT_TEXT(label.text, "%.0f min %.0f s", floor(whole / 60), fmod(whole, 60));
    } else if (seconds == whole) {
        FORMAT_TEXT(label.text, "%.0f s", whole);
    } else {
        size_t step = 0;
        while (fabs(seconds) < steps[step].factor && step + 1 < G_N_ELEMENTS(steps))
            step++;
        FORMAT_TEXT(label.text, "%s %s", format_number(seconds / steps[step].factor).text,
                    steps[step].name);
    }
    return label;
}

double scale_rate(double rate, const char **unit) {
    static const char *const next_up[][2] = {{"GB/s", "TB/s"}, {"GFLOP/s", "TFLOP/s"}};
    for (size_t i = 0; rate >= 1000 && i < G_N_ELEMENTS(next_up); i++) {
        if (strcmp(*unit, next_up[i][0]) == 0) {
            *unit = next_up[i][1];
            return 1000;
        }
    }
    return 1;
}
