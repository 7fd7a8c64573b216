// Turns a selection's terms and dates into SQL conditions.
#pragma once

#include "report/selection.h"

// The view whose rows a condition is about: runs, hosts, devices or cases.
typedef enum { OF_RUN, OF_HOST, OF_DEVICE, OF_CASE, LEVELS } Level;

typedef struct {
    char *of[LEVELS];   // NULL where no term applies
    json_t *host_names; // an array of the names that host: terms list
    // A stored time is selected if it lies between these two, as text. Each is NULL if not given.
    char *since, *until;
} Filter;

// `part` is as for selection_apply().
bool filter_read(const Selection *selection, const char *part, Filter *filter, GError **error);
void filter_clear(Filter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)

// Returns the level's SQL condition, which is "1" where no term applies.
static inline const char *filter_condition(const Filter *filter, Level level) {
    return filter->of[level] ? filter->of[level] : "1";
}

// Returns true if a term selects hosts or devices.
static inline bool filter_has_places(const Filter *filter) {
    return filter->of[OF_HOST] || filter->of[OF_DEVICE];
}

// Reads the date or age that `option` was given. Writes it as the database does, in UTC and ISO
// 8601, but only to the day for a bare date and otherwise to the second. `tail` follows it.
char *filter_read_time(const char *option, const char *text, const char *tail, GError **error);

// Formats as sqlite3_mprintf() does. Users' text enters SQL only through this, and its %Q.
char *format_sql(const char *format, ...);
