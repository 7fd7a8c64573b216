#include "telemetry/sampler.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Out of step with the energy counter, so that its coarseness averages out.
static const double seconds_between_readings = 0.13;
static const double first_reading_after = 0.005;
static const double power_lag = 1, energy_lag = 0.3, shortest_energy_window = 1.5;

static const struct {
    Sensor sensor;
    const char *name;
} counters[] = {{SENSOR_ECC_CORRECTED, "ecc_corrected"},
                {SENSOR_ECC_UNCORRECTED, "ecc_uncorrected"},
                {SENSOR_PCIE_REPLAYS, "pcie_replays"}};

static const struct {
    unsigned bit;
    const char *name;
} throttles[] = {{0x4, "power cap"},
                 {0x8, "hardware slowdown"},
                 {0x20, "heat"},
                 {0x40, "critical heat"},
                 {0x80, "power brake"}};

typedef struct {
    int count;
    double sum, lowest, highest;
} Tally;

// For the line through a counter's readings.
typedef struct {
    Tally time, value, time_squared, product;
    double origin;
} Slope;

struct Sensors {
    Nvml *nvml;
    Machine *machine;
    const Bitmap *cpus;
    double duration;
    GThread *thread;
    GMutex lock;
    GCond news;
    double window_start; // these two under the lock; 0 outside the window
    bool is_over;

    double counts[G_N_ELEMENTS(counters)];
    Tally sm_clock, memory_clock, temperature, power, throttled;
    Slope energy;
    Readout trace[MAX_READINGS];
    size_t trace_length;
    bool omits_energy;
    unsigned throttle_bits;
    double xid_count;
    char xids[sizeof((Fact){0}.value)];
};

static void add(Tally *tally, double value) {
    if (isnan(value))
        return;
    tally->lowest = tally->count ? fmin(tally->lowest, value) : value;
    tally->highest = tally->count++ ? fmax(tally->highest, value) : value;
    tally->sum += value;
}

static double mean(Tally tally) {
    return tally.count ? tally.sum / tally.count : (double)NAN;
}

static void add_point(Slope *slope, double time, double value) {
    if (isnan(value))
        return;
    slope->origin = slope->time.count ? slope->origin : value;
    add(&slope->time, time);
    add(&slope->value, value - slope->origin);
    add(&slope->time_squared, time * time);
    add(&slope->product, time * (value - slope->origin));
}

static double watts_of(const Slope *energy) {
    if (energy->time.highest - energy->time.lowest < shortest_energy_window ||
        energy->value.highest <= 0)
        return NAN;
    return (mean(energy->product) - mean(energy->time) * mean(energy->value)) /
           (mean(energy->time_squared) - mean(energy->time) * mean(energy->time));
}

static void trace(Sensors *sensors, Readout reading) {
    const size_t length = sensors->trace_length;
    if (sensors->duration > 0 && length < MAX_READINGS &&
        reading.seconds >= sensors->duration * (double)length / MAX_READINGS)
        sensors->trace[sensors->trace_length++] = reading;
}

static void take_reading(Sensors *sensors, double window_start) {
    Nvml *nvml = sensors->nvml;
    const double clock = nvml_read(nvml, SENSOR_SM_CLOCK);
    const double celsius = nvml_read(nvml, SENSOR_TEMPERATURE);
    add(&sensors->sm_clock, clock);
    add(&sensors->memory_clock, nvml_read(nvml, SENSOR_MEMORY_CLOCK));
    add(&sensors->temperature, celsius);
    const double reasons = nvml_read(nvml, SENSOR_THROTTLES);
    unsigned bits = 0;
    for (size_t i = 0; !isnan(reasons) && i < G_N_ELEMENTS(throttles); i++)
        bits |= (unsigned)(uint64_t)reasons & throttles[i].bit;
    sensors->throttle_bits |= bits;
    add(&sensors->throttled, isnan(reasons) ? reasons : bits != 0);
    const double since = clock_now() - window_start;
    const double watts = since > power_lag ? nvml_read(nvml, SENSOR_POWER) : (double)NAN;
    add(&sensors->power, watts);
    trace(sensors, (Readout){since, fmax(clock, 0), fmax(celsius, 0), fmax(watts, 0)});
    if (since > energy_lag)
        add_point(&sensors->energy, since, nvml_read(nvml, SENSOR_ENERGY));
}

// Also printed, since that is all that is left of a worker that then hangs or dies.
static void collect_xids(Sensors *sensors) {
    for (unsigned xid = 0; (xid = nvml_next_xid(sensors->nvml));) {
        sensors->xid_count++;
        const size_t length = strlen(sensors->xids);
        g_snprintf(sensors->xids + length, sizeof sensors->xids - length, "%s%u", length ? " " : "",
                   xid);
        fprintf(stderr, "Xid %u\n", xid);
    }
}

// False once the case is over. Otherwise `window_start` is 0, or a reading is due.
static bool await_tick(Sensors *sensors, bool is_first, double *window_start) {
    g_mutex_lock(&sensors->lock);
    const double wait =
        is_first && sensors->window_start > 0 ? first_reading_after : seconds_between_readings;
    const bool was_woken =
        !sensors->is_over &&
        g_cond_wait_until(&sensors->news, &sensors->lock,
                          g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC));
    *window_start = was_woken ? 0 : sensors->window_start;
    const bool goes_on = !sensors->is_over;
    g_mutex_unlock(&sensors->lock);
    return goes_on;
}

static void *watch(void *pointer) {
    Sensors *sensors = pointer;
    hwloc_set_cpubind(sensors->machine, sensors->cpus, HWLOC_CPUBIND_THREAD);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        sensors->counts[i] = -nvml_read(sensors->nvml, counters[i].sensor);
    sensors->xid_count = nvml_watch_xids(sensors->nvml) ? 0 : (double)NAN;
    bool is_first = true;
    double window_start = 0;
    while (await_tick(sensors, is_first, &window_start)) {
        if (window_start > 0) {
            take_reading(sensors, window_start);
            is_first = false;
        }
        collect_xids(sensors);
    }
    collect_xids(sensors);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        sensors->counts[i] += nvml_read(sensors->nvml, counters[i].sensor);
    return NULL;
}

Sensors *sensors_start(Nvml *nvml, Machine *machine, const Bitmap *cpus, double duration) {
    if (!nvml)
        return NULL;
    Sensors *sensors = g_new(Sensors, 1);
    *sensors = (Sensors){nvml, machine, cpus, duration};
    g_mutex_init(&sensors->lock);
    g_cond_init(&sensors->news);
    sensors->thread = g_thread_new("sensors", watch, sensors);
    return sensors;
}

static void tell(Sensors *sensors, double window_start, bool is_over) {
    if (!sensors)
        return;
    g_mutex_lock(&sensors->lock);
    sensors->window_start = window_start;
    sensors->is_over = is_over;
    g_cond_signal(&sensors->news);
    g_mutex_unlock(&sensors->lock);
}

void sensors_begin_window(Sensors *sensors) {
    tell(sensors, clock_now(), false);
}

void sensors_end_window(Sensors *sensors) {
    tell(sensors, 0, false);
}

void sensors_omit_energy(Sensors *sensors) {
    if (sensors)
        sensors->omits_energy = true;
}

static void add_readings(const Sensors *sensors, Outcome *outcome) {
    const double watts = watts_of(&sensors->energy);
    outcome_add_metric(outcome, "sm_clock_mhz", mean(sensors->sm_clock), "MHz");
    outcome_add_metric(outcome, "lowest_sm_clock_mhz",
                       sensors->sm_clock.count ? sensors->sm_clock.lowest : (double)NAN, "MHz");
    outcome_add_metric(outcome, "memory_clock_mhz", mean(sensors->memory_clock), "MHz");
    outcome_add_metric(outcome, "temperature_celsius",
                       sensors->temperature.count ? sensors->temperature.highest : (double)NAN,
                       "C");
    outcome_add_metric(outcome, "power_watts", isnan(watts) ? mean(sensors->power) : watts, "W");
    if (outcome->status == STATUS_OK && !sensors->omits_energy)
        outcome_add_metric(outcome, "energy_joules", watts * outcome->wall_seconds, "J");
    outcome_add_metric(outcome, "throttled_share", mean(sensors->throttled), "share");
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(throttles); i++)
        if (sensors->throttle_bits & throttles[i].bit)
            g_string_append_printf(reasons, "%s%s", reasons->len ? ", " : "", throttles[i].name);
    outcome_add_fact(outcome, "throttled_by", reasons->str);
    if (reasons->len)
        outcome_add_flag(outcome, "throttled");
}

void sensors_finish(Sensors *sensors, Outcome *outcome) {
    if (!sensors)
        return;
    tell(sensors, 0, true);
    g_thread_join(sensors->thread);
    add_readings(sensors, outcome);
    memcpy(outcome->readings, sensors->trace, sizeof sensors->trace);
    outcome->reading_count = sensors->trace_length;
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (sensors->counts[i] >= 0) // or somebody has reset it
            outcome_add_metric(outcome, counters[i].name, sensors->counts[i], "count");
    outcome_add_metric(outcome, "xid_events", sensors->xid_count, "count");
    outcome_add_fact(outcome, "xids", sensors->xids);
    if (nvml_is_lost(sensors->nvml))
        outcome_add_flag(outcome, "gpu_lost");
    g_cond_clear(&sensors->news);
    g_mutex_clear(&sensors->lock);
    g_free(sensors);
}
