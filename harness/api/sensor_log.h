// The readings of a card's sensors during one case, as they pass from the worker through its rank
// into the database. A log stays small however long the case runs, and keeps its end whole.
#pragma once

#include "base/json.h"

// The newest readings are all kept. Of the older ones, every 2nd, 4th, 8th... is, so that they
// stay evenly spread.
enum { NEWEST_READINGS = 80, MOST_OLDER_READINGS = 160 };

// A sensor that gave no value is NaN.
typedef struct {
    int64_t number; // counts from 0
    double seconds; // since sampling began
    double sm_clock_mhz, celsius, watts, memory_celsius, memory_clock_mhz;
    const char *throttled_by; // empty if nothing held the clocks down
} Reading;

// Both members are NULL in an empty log.
typedef struct {
    // Each is an array of a Reading's members in their order, which the views rely on.
    json_t *readings;
    // The errors of the case so far, by name: a number is a metric, a text a fact, and true a flag.
    json_t *errors;
} SensorLog;

void sensor_log_clear(SensorLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SensorLog, sensor_log_clear)

static inline bool sensor_log_is_empty(const SensorLog *log) {
    return !log->readings && !log->errors;
}

// Returns whether any counter has risen, or a flag is set.
bool sensor_log_has_errors(const SensorLog *log);

void sensor_log_add(SensorLog *log, const Reading *reading);

// Moves what the log holds into a message, and leaves the log empty.
void sensor_log_move_to_message(SensorLog *log, json_t *message);

// Adds the readings of such a message, and takes its errors in place of the earlier ones.
void sensor_log_add_message(SensorLog *log, const json_t *message);
