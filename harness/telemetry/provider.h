// The interface of a sensor provider: a table of operations that read one vendor's cards. A
// provider never changes a setting. To add one, define its table and list it in sensors.c.
#pragma once

#include "api/device.h"
#include "api/pcie.h"

#include <math.h>

typedef enum {
    SENSOR_SM_CLOCK, // both clocks are in MHz
    SENSOR_MEMORY_CLOCK,
    SENSOR_TEMPERATURE, // both temperatures are in degrees Celsius
    SENSOR_MEMORY_TEMPERATURE,
    SENSOR_POWER,       // in watts, over about the last second
    SENSOR_ENERGY,      // in joules; it may move only ten times a second, and take 4 ms to read
    SENSOR_THROTTLES,   // a sum of Throttle values
    SENSOR_FREE_MEMORY, // in bytes
} Sensor;

// The reasons for which a card holds its clocks down.
typedef enum {
    THROTTLE_POWER_CAP = 1 << 0,
    THROTTLE_HARDWARE = 1 << 1, // a card may also show this for a moment while its clocks change
    THROTTLE_HEAT = 1 << 2,
    THROTTLE_CRITICAL_HEAT = 1 << 3,
    THROTTLE_POWER_BRAKE = 1 << 4,
} Throttle;

// In each function, `card` is what `open` returned.
typedef struct {
    // Returns NULL if the device is not this provider's, or if its driver does not answer.
    void *(*open)(const DeviceInfo *device);
    void (*close)(void *card);
    // Adds what the provider knows to `device`, and leaves the other members unchanged.
    void (*describe)(void *card, DeviceInfo *device);
    // Returns NaN if the card has no such sensor, or does not answer.
    double (*read)(void *card, Sensor sensor);
    // Returns an object of the card's errors, by name. A number is a counter, whose rise during a
    // case becomes a metric. A text becomes a fact, and true a flag.
    json_t *(*read_errors)(void *card);

    // The remaining members may be NULL.
    // Counts the vendor's whole cards, hidden ones too. Returns 0 if that is not known.
    int (*count_gpus)(void);
    PcieLink (*current_link)(void *card);
    // Called before a case's first read_errors(). The links to other cards are slow to read, and
    // are wanted only with `watches_links`.
    void (*begin_case)(void *card, bool watches_links);
    // Returns whether the driver has announced an error since the last call. It must be quick.
    bool (*poll_events)(void *card);
} SensorProvider;

extern const SensorProvider nvml_provider, sysfs_provider;

// Adds the rounded number to `record`, unless it is NaN.
static inline void put_whole_number(json_t *record, const char *key, double number) {
    if (!isnan(number))
        json_put(record, key, json_integer(llround(number)));
}
