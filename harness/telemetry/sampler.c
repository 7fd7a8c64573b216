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

static const char *const nvlink_counter_names[] = {[NVLINK_CRC_ERRORS] = "nvlink_crc_errors",
                                                   [NVLINK_REPLAYS] = "nvlink_replays",
                                                   [NVLINK_RECOVERIES] = "nvlink_recoveries"};

enum { HARDWARE_SLOWDOWN = 0x8 };

static const struct {
    unsigned bit;
    const char *name;
} throttles[] = {{0x4, "power cap"},
                 {HARDWARE_SLOWDOWN, "hardware slowdown"},
                 {0x20, "heat"},
                 {0x40, "critical heat"},
                 {0x80, "power brake"}};

typedef struct {
    int count;
    double sum, lowest, highest;
} RunningStats;

// The sums for a least-squares line through a counter's readings.
typedef struct {
    RunningStats time, value, time_squared, product;
    double origin;
} LinearFit;

struct Sampler {
    Nvml *nvml;
    HwlocTopology *hwloc;
    const HwlocBitmap *cpus;
    double duration;
    bool watches_nvlinks;
    GThread *thread;
    GMutex lock;
    GCond changed;
    double window_start; // these two under the lock; 0 outside the window
    bool is_over;

    double counts[G_N_ELEMENTS(counters)];
    double nvlink_counts[NVLINK_COUNTERS], nvlinks_down;
    RunningStats sm_clock, memory_clock, temperature, power, throttled;
    LinearFit energy;
    TelemetrySample trace[MAX_READINGS];
    size_t trace_length;
    bool omits_energy;
    unsigned throttle_bits;
    bool had_slowdown; // in the previous reading
    double xid_count;
    char xids[sizeof((Fact){0}.value)];
};

static void stats_add(RunningStats *stats, double value) {
    if (isnan(value))
        return;
    stats->lowest = stats->count ? fmin(stats->lowest, value) : value;
    stats->highest = stats->count++ ? fmax(stats->highest, value) : value;
    stats->sum += value;
}

static double mean(RunningStats stats) {
    return stats.count ? stats.sum / stats.count : (double)NAN;
}

static void add_point(LinearFit *fit, double time, double value) {
    if (isnan(value))
        return;
    fit->origin = fit->time.count ? fit->origin : value;
    stats_add(&fit->time, time);
    stats_add(&fit->value, value - fit->origin);
    stats_add(&fit->time_squared, time * time);
    stats_add(&fit->product, time * (value - fit->origin));
}

static double watts_of(const LinearFit *energy) {
    if (energy->time.highest - energy->time.lowest < shortest_energy_window ||
        energy->value.highest <= 0)
        return NAN;
    return (mean(energy->product) - mean(energy->time) * mean(energy->value)) /
           (mean(energy->time_squared) - mean(energy->time) * mean(energy->time));
}

static void trace(Sampler *sampler, TelemetrySample reading) {
    const size_t length = sampler->trace_length;
    if (sampler->duration > 0 && length < MAX_READINGS &&
        reading.seconds >= sampler->duration * (double)length / MAX_READINGS)
        sampler->trace[sampler->trace_length++] = reading;
}

static void take_reading(Sampler *sampler, double window_start) {
    Nvml *nvml = sampler->nvml;
    const double clock = nvml_read(nvml, SENSOR_SM_CLOCK);
    const double celsius = nvml_read(nvml, SENSOR_TEMPERATURE);
    stats_add(&sampler->sm_clock, clock);
    stats_add(&sampler->memory_clock, nvml_read(nvml, SENSOR_MEMORY_CLOCK));
    stats_add(&sampler->temperature, celsius);
    const double reasons = nvml_read(nvml, SENSOR_THROTTLES);
    unsigned bits = 0;
    for (size_t i = 0; !isnan(reasons) && i < G_N_ELEMENTS(throttles); i++)
        bits |= (unsigned)(uint64_t)reasons & throttles[i].bit;
    // NVML also reports a hardware slowdown while the clocks change, so one reading proves nothing.
    const bool has_slowdown = bits & HARDWARE_SLOWDOWN;
    if (!sampler->had_slowdown)
        bits &= ~(unsigned)HARDWARE_SLOWDOWN;
    sampler->had_slowdown = has_slowdown;
    sampler->throttle_bits |= bits;
    stats_add(&sampler->throttled, isnan(reasons) ? reasons : bits != 0);
    const double since = clock_now() - window_start;
    const double watts = since > power_lag ? nvml_read(nvml, SENSOR_POWER) : (double)NAN;
    stats_add(&sampler->power, watts);
    trace(sampler, (TelemetrySample){since, fmax(clock, 0), fmax(celsius, 0), fmax(watts, 0)});
    if (since > energy_lag)
        add_point(&sampler->energy, since, nvml_read(nvml, SENSOR_ENERGY));
}

// Also printed, since that is all that is left of a worker that then hangs or dies.
static void collect_xids(Sampler *sampler) {
    for (unsigned xid = 0; (xid = nvml_next_xid(sampler->nvml));) {
        sampler->xid_count++;
        const size_t length = strlen(sampler->xids);
        g_snprintf(sampler->xids + length, sizeof sampler->xids - length, "%s%u", length ? " " : "",
                   xid);
        fprintf(stderr, "Xid %u\n", xid);
    }
}

// False once the case is over. Otherwise `window_start` is 0, or a reading is due.
static bool await_tick(Sampler *sampler, bool is_first, double *window_start) {
    g_mutex_lock(&sampler->lock);
    const double wait =
        is_first && sampler->window_start > 0 ? first_reading_after : seconds_between_readings;
    const bool was_woken =
        !sampler->is_over &&
        g_cond_wait_until(&sampler->changed, &sampler->lock,
                          g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC));
    *window_start = was_woken ? 0 : sampler->window_start;
    const bool is_running = !sampler->is_over;
    g_mutex_unlock(&sampler->lock);
    return is_running;
}

static void *sampler_thread(void *pointer) {
    Sampler *sampler = pointer;
    hwloc_set_cpubind(sampler->hwloc, sampler->cpus, HWLOC_CPUBIND_THREAD);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        sampler->counts[i] = -nvml_read(sampler->nvml, counters[i].sensor);
    const Nvlinks nvlinks = sampler->watches_nvlinks ? nvml_active_nvlinks(sampler->nvml) : 0;
    for (NvlinkCounter i = 0; i < NVLINK_COUNTERS; i++)
        sampler->nvlink_counts[i] = -nvml_read_nvlinks(sampler->nvml, nvlinks, i);
    sampler->xid_count = nvml_watch_xids(sampler->nvml) ? 0 : (double)NAN;
    bool is_first = true;
    double window_start = 0;
    while (await_tick(sampler, is_first, &window_start)) {
        if (window_start > 0) {
            take_reading(sampler, window_start);
            is_first = false;
        }
        collect_xids(sampler);
    }
    collect_xids(sampler);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        sampler->counts[i] += nvml_read(sampler->nvml, counters[i].sensor);
    for (NvlinkCounter i = 0; i < NVLINK_COUNTERS; i++)
        if (!isnan(sampler->nvlink_counts[i]))
            sampler->nvlink_counts[i] += nvml_read_nvlinks(sampler->nvml, nvlinks, i);
    sampler->nvlinks_down = nvlinks ? nvml_count_nvlinks_down(sampler->nvml, nvlinks) : (double)NAN;
    return NULL;
}

Sampler *sampler_start(Nvml *nvml, HwlocTopology *hwloc, const HwlocBitmap *cpus, double duration,
                       bool watches_nvlinks) {
    if (!nvml)
        return NULL;
    Sampler *sampler = g_new(Sampler, 1);
    *sampler = (Sampler){nvml, hwloc, cpus, duration, watches_nvlinks};
    g_mutex_init(&sampler->lock);
    g_cond_init(&sampler->changed);
    sampler->thread = g_thread_new("sampler", sampler_thread, sampler);
    return sampler;
}

static void signal_thread(Sampler *sampler, double window_start, bool is_over) {
    if (!sampler)
        return;
    g_mutex_lock(&sampler->lock);
    sampler->window_start = window_start;
    sampler->is_over = is_over;
    g_cond_signal(&sampler->changed);
    g_mutex_unlock(&sampler->lock);
}

void sampler_begin_window(Sampler *sampler) {
    signal_thread(sampler, clock_now(), false);
}

void sampler_end_window(Sampler *sampler) {
    signal_thread(sampler, 0, false);
}

void sampler_omit_energy(Sampler *sampler) {
    if (sampler)
        sampler->omits_energy = true;
}

static void add_readings(const Sampler *sampler, Outcome *outcome) {
    const double watts = watts_of(&sampler->energy);
    outcome_add_metric(outcome, "sm_clock_mhz", mean(sampler->sm_clock), "MHz");
    outcome_add_metric(outcome, "lowest_sm_clock_mhz",
                       sampler->sm_clock.count ? sampler->sm_clock.lowest : (double)NAN, "MHz");
    outcome_add_metric(outcome, "memory_clock_mhz", mean(sampler->memory_clock), "MHz");
    outcome_add_metric(outcome, "temperature_celsius",
                       sampler->temperature.count ? sampler->temperature.highest : (double)NAN,
                       "C");
    outcome_add_metric(outcome, "power_watts", isnan(watts) ? mean(sampler->power) : watts, "W");
    if (outcome->status == STATUS_OK && !sampler->omits_energy)
        outcome_add_metric(outcome, "energy_joules", watts * outcome->wall_seconds, "J");
    outcome_add_metric(outcome, "throttled_share", mean(sampler->throttled), "share");
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(throttles); i++)
        if (sampler->throttle_bits & throttles[i].bit)
            g_string_append_printf(reasons, "%s%s", reasons->len ? ", " : "", throttles[i].name);
    outcome_add_fact(outcome, "throttled_by", reasons->str);
    if (reasons->len)
        outcome_add_flag(outcome, "throttled");
}

void sampler_finish(Sampler *sampler, Outcome *outcome) {
    if (!sampler)
        return;
    signal_thread(sampler, 0, true);
    g_thread_join(sampler->thread);
    add_readings(sampler, outcome);
    memcpy(outcome->readings, sampler->trace, sizeof sampler->trace);
    outcome->reading_count = sampler->trace_length;
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (sampler->counts[i] >= 0) // or somebody has reset it
            outcome_add_metric(outcome, counters[i].name, sampler->counts[i], "count");
    for (NvlinkCounter i = 0; i < NVLINK_COUNTERS; i++)
        if (sampler->nvlink_counts[i] >= 0)
            outcome_add_metric(outcome, nvlink_counter_names[i], sampler->nvlink_counts[i],
                               "count");
    outcome_add_metric(outcome, "nvlink_downs", sampler->nvlinks_down, "count");
    outcome_add_metric(outcome, "xid_events", sampler->xid_count, "count");
    outcome_add_fact(outcome, "xids", sampler->xids);
    if (nvml_is_lost(sampler->nvml))
        outcome_add_flag(outcome, "gpu_lost");
    g_cond_clear(&sampler->changed);
    g_mutex_clear(&sampler->lock);
    g_free(sampler);
}
