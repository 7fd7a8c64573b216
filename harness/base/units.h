// Numbers with units, read as users type them and written as people read them.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Counts and sizes end here, so that a double holds each exactly and a few can be added.
#define LARGEST_WHOLE (UINT64_C(1) << 50)

bool parse_number(const char *text, double *number, GError **error);
bool parse_count(const char *text, uint64_t *count, GError **error); // from 0
bool parse_size(const char *text, uint64_t *bytes, GError **error);  // from 1
bool parse_time(const char *text, double *seconds, GError **error);  // above 0
bool parse_share(const char *text, double *share, GError **error);   // above 0, up to 1
bool parse_switch(const char *text, bool *on, GError **error);

// Returned by value, so that `format_time(t).text` can stand in an argument list.
typedef struct {
    char text[64];
} ShortString;

ShortString format_number(double number);      // four significant digits: 3090, 51.30
ShortString format_size(double bytes);         // rounded: 79.19 GiB
ShortString format_exact_size(uint64_t bytes); // as in a job file: 256MiB, 1000003B
ShortString format_time(double seconds);       // 24.40 us, 3 min 20 s

// A large rate reads better in the next unit up, which this puts in `unit`. Returns the divisor.
double scale_rate(double rate, const char **unit);
