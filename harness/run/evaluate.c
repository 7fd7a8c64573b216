#include "run/evaluate.h"

#include "api/peak_margins.h"
#include "base/statistics.h"

#include <math.h>

static const double largest_known_cache = 0x1p28;
static const double enough_overlap = 0.95;

static bool fits(double needed, uint64_t present, const char *where, ErrorKind kind,
                 GError **error) {
    return present == 0 || needed <= (double)present ||
           FAIL(error, kind, "needs %s of memory, and the %s has %s for it",
                format_size(needed).text, where, format_size((double)present).text);
}

bool check_fits(const WorkModel *work, const Target *target, uint64_t host_memory, GError **error) {
    const DeviceInfo *device = target->device;
    if (work->precision == FP64 && !device->has_fp64)
        return FAIL(error, ERROR_UNSUPPORTED, "the device has no FP64 arithmetic");
    const double on_host = work->host_space + (device_is_cpu(device) ? work->device_space : 0);
    return fits(work->device_space * target->sharers, device->memory_bytes, "device",
                ERROR_TOO_LARGE, error) &&
           fits(on_host * target->sharers, host_memory, "host", ERROR_UNAVAILABLE, error);
}

typedef struct {
    double seconds; // the lower bound from the known peak rates
    bool complete;  // every peak rate that the work needs is known
} LeastTime;

static LeastTime least_time(const WorkModel *work, const DeviceInfo *device, double boost) {
    const double arithmetic = work->matrix_units        ? 0
                              : work->precision == FP64 ? device->peak_fp64
                                                        : device->peak_fp32;
    const double demands[] = {work->flops, work->memory_bytes, work->link_bytes};
    const double peaks[] = {arithmetic * boost, device->peak_memory, device_peak_link(device)};
    LeastTime least = {.complete = true};
    for (size_t i = 0; i < G_N_ELEMENTS(demands); i++) {
        if (peaks[i] > 0)
            least.seconds = fmax(least.seconds, demands[i] / peaks[i] / 1e9);
        else if (demands[i] > 0)
            least.complete = false;
    }
    return least;
}

static double clock_boost(const DeviceInfo *device) {
    return device->max_clock_mhz > 0 && device->clock_mhz > 0
               ? fmax(device->max_clock_mhz / device->clock_mhz, 1)
               : UNKNOWN_BOOST;
}

// A program's rate travels as its reciprocal. Rounding gives back the figure that it printed, so
// that a printed 7 is not stored as 6.999999999999993.
static double rate_of(const Task *task, double amount, double seconds) {
    if (!task_is_program(task))
        return amount / seconds;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.13g", amount / seconds), NULL);
}

static void flag_if(ResultRecord *result, bool condition, const char *flag) {
    if (condition)
        json_array_append_new(result->flags, json_text(flag));
}

void evaluate_result(const Task *task, const WorkModel *work, Sharing sharing,
                     ResultRecord *result) {
    const DeviceInfo *device = &task->device;
    const Outcome *outcome = result->outcome;
    g_auto(GStrv) own_flags = g_strsplit(outcome->flags, " ", -1);
    for (char **flag = own_flags; *flag; flag++)
        flag_if(result, true, *flag);
    if (outcome->status != STATUS_OK)
        return;
    const Median seconds = median_of(outcome->samples, outcome->sample_count);
    const double amount = work->amount / task->benchmark->unit_size;
    result->seconds = seconds.value;
    result->rate = rate_of(task, amount, seconds.value);
    const bool has_interval = outcome->sample_count >= FEWEST_SAMPLES;
    result->rate_low = has_interval ? rate_of(task, amount, seconds.high) : 0;
    result->rate_high = has_interval ? rate_of(task, amount, seconds.low) : 0;
    result->flops = work->flops;
    result->bytes = work_bytes(work);
    result->link_bytes = work->link_bytes;
    const double units =
        outcome->compute_units ? (double)outcome->compute_units / device->compute_units : 1;
    const LeastTime rated = least_time(work, device, units);
    result->peak_rate = rated.complete && rated.seconds > 0 ? amount / rated.seconds : 0;

    const bool is_cached =
        work->footprint > 0 && task->conditions[CONDITION_CACHE].whole == CACHE_WARM;
    const double cache = (double)device->cache_bytes;
    flag_if(result, has_interval && median_uncertainty(seconds) > task->measure.target_ci, "noisy");
    flag_if(result, !has_interval, "few_samples");
    flag_if(result, is_cached && work->footprint < CACHE_REACH * cache, "in_cache");
    flag_if(result, is_cached && cache == 0 && work->footprint < largest_known_cache,
            "maybe_in_cache");
    flag_if(result,
            seconds.value * CLOCK_ACCURACY <
                least_time(work, device, units * clock_boost(device)).seconds,
            "above_limit");
    flag_if(result,
            seconds.value < 0.8 * outcome->wall_seconds ||
                seconds.value > 1.05 * outcome->wall_seconds,
            "timers_differ");
    flag_if(result, sharing.shares_device, "shared");
    flag_if(result, sharing.shares_node, "shared_node");
    flag_if(result, result->overlap < enough_overlap, "little_overlap");
}
