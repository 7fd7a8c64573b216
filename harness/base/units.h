// Parses numbers with units as users type them, and formats them for people to read.
#pragma once

#include "base/error.h"

#include <stdint.h>

// The largest count or size, chosen so that a double holds each exactly and a few can be added.
#define LARGEST_WHOLE (UINT64_C(1) << 50)

bool parse_number(const char *text, double *number, GError **error);
bool parse_count(const char *text, uint64_t *count, GError **error); // from 0
bool parse_size(const char *text, uint64_t *bytes, GError **error);  // from 1
bool parse_time(const char *text, double *seconds, GError **error);  // above 0
bool parse_ratio(const char *text, double *ratio, GError **error);   // above 0: 1.05 or 105%
bool parse_share(const char *text, double *share, GError **error);   // above 0, up to 1
// The words that parse_switch() accepts, with off and on alternating. The list ends with NULL.
extern const char *const switch_names[];
bool parse_switch(const char *text, bool *on, GError **error);

// As parse_time(), but its error gives examples from the calendar, such as 30d. A year has 365
// days.
bool parse_period(const char *text, double *seconds, GError **error);
bool parse_celsius(const char *text, double *celsius, GError **error);

// A share by which a result may be off. A bare 1 is refused, since 100% would let everything pass
// where 1% was meant.
bool parse_tolerance(const char *text, double *share, GError **error);

// Returned by value, so that `format_time(t).text` can stand in an argument list.
typedef struct {
    char text[64];
} ShortString;

ShortString format_number(double number);      // four significant digits: 3090, 51.30
ShortString format_size(double bytes);         // rounded: 79.19 GiB
ShortString format_exact_size(uint64_t bytes); // as in a job file: 256MiB, 1000003B
ShortString format_time(double seconds);       // 24.40 us, 3 min 20 s

// Moves a rate of 1000 or more to the next unit up, such as from GB/s to TB/s. Updates `unit`, and
// returns the number to divide the rate by.
double scale_rate(double rate, const char **unit);
