#include "pattern/pattern.h"

#include <math.h>
#include <string.h>

enum { REALS_PER_GROUP = GROUP_SIZE * PATTERN_REALS_PER_ITEM };

Buffer *pattern_random(BenchContext *bench, Precision precision, size_t size, Random *random,
                       GError **error) {
    Buffer *buffer = bench_allocate(bench, MEMORY_PAGEABLE, size, error);
    const int fraction_bits = (precision == FP64 ? DBL_MANT_DIG : FLT_MANT_DIG) - 3;
    const double last_place = ldexp(1, -fraction_bits);
    for (size_t i = 0; buffer && i < size / real_size(precision); i++) {
        const uint64_t bits = random_bits(random);
        const double magnitude = 1 + (double)(bits >> (64 - fraction_bits)) * last_place;
        real_set(buffer->host, precision, i, bits & 1 ? -magnitude : magnitude);
    }
    return buffer;
}

bool pattern_spread_over(BenchContext *bench, Stretch stretch, const Buffer *period,
                         GError **error) {
    const Buffer *buffer = stretch.buffer;
    if (buffer->host) {
        for (size_t at = 0; at < stretch.size; at += period->size)
            memcpy((char *)buffer->host + stretch.offset + at, period->host,
                   MIN(period->size, stretch.size - at));
        return true;
    }
    Copy copy = {.to = buffer,
                 .from = period,
                 .to_offset = stretch.offset,
                 .bytes = MIN(period->size, stretch.size)};
    for (size_t filled = 0; copy.bytes > 0;) {
        if (!bench_copy(bench, &copy, error))
            return false;
        filled += copy.bytes;
        copy = (Copy){buffer, buffer, stretch.offset + filled, stretch.offset,
                      MIN(filled, stretch.size - filled)};
    }
    return bench_finish(bench, error);
}

bool pattern_spread(BenchContext *bench, const Buffer *buffer, const Buffer *period,
                    GError **error) {
    return pattern_spread_over(bench, (Stretch){buffer, 0, buffer->size}, period, error);
}

Buffer *pattern_allocate(BenchContext *bench, MemoryKind kind, size_t size, const Buffer *period,
                         GError **error) {
    Buffer *buffer = bench_allocate(bench, kind, size, error);
    return buffer && pattern_spread(bench, buffer, period, error) ? buffer : NULL;
}

static bool wrong_element(size_t index, double found, double expected, Precision precision,
                          GError **error) {
    const int digits = precision == FP64 ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG;
    return FAIL(error, ERROR_WRONG, "element %zu is %.*g, and should be %.*g", index, digits, found,
                digits, expected);
}

// Compares, on the host, `size` bytes that start at a real.
static bool check_stretch(BenchContext *bench, const Buffer *buffer, size_t offset, size_t size,
                          Precision precision, const char *expected, GError **error) {
    g_autofree char *fetched = buffer->host ? NULL : g_malloc(size);
    if (!buffer->host && !bench_read(bench, buffer, offset, size, fetched, error))
        return false;
    const char *found = buffer->host ? (const char *)buffer->host + offset : fetched;
    if (memcmp(found, expected, size) == 0)
        return true;

    size_t byte = 0;
    while (found[byte] == expected[byte])
        byte++;
    const size_t width = real_size(precision), index = byte / width;
    if ((index + 1) * width > size)
        return FAIL(error, ERROR_WRONG, "byte %zu is wrong", offset + byte);
    return wrong_element(offset / width + index, real_get(found, precision, index),
                         real_get(expected, precision, index), precision, error);
}

// Large enough that the cost of starting a copy does not count.
enum { READ_BYTES = 4 << 20 };

bool pattern_check_stretch(BenchContext *bench, Stretch stretch, Precision precision,
                           const Buffer *period, GError **error) {
    const size_t size = MIN(divide_up(READ_BYTES, period->size) * period->size, stretch.size);
    g_autofree char *periods = g_malloc(size);
    if (!pattern_spread(bench, &(Buffer){MEMORY_EXTERNAL, size, periods}, period, error))
        return false;
    for (size_t at = 0; at < stretch.size; at += size)
        if (!check_stretch(bench, stretch.buffer, stretch.offset + at, MIN(size, stretch.size - at),
                           precision, periods, error))
            return false;
    return true;
}

bool pattern_check_equal(BenchContext *bench, const Buffer *copy, const Buffer *original,
                         Precision precision, GError **error) {
    g_autofree char *expected = g_malloc(MIN(READ_BYTES, copy->size));
    for (size_t at = 0; at < copy->size; at += READ_BYTES) {
        const size_t size = MIN(READ_BYTES, copy->size - at);
        if (!bench_read(bench, original, at, size, expected, error) ||
            !check_stretch(bench, copy, at, size, precision, expected, error))
            return false;
    }
    return true;
}

bool pattern_check(BenchContext *bench, const Buffer *buffer, Precision precision,
                   const Buffer *period, GError **error) {
    const char *expected = period->host;
    const size_t on_host = buffer->host ? buffer->size : MIN(buffer->size, period->size);
    size_t at = 0;
    do {
        if (!check_stretch(bench, buffer, at, MIN(period->size, on_host - at), precision, expected,
                           error))
            return false;
        at += period->size;
    } while (at < on_host);
    if (on_host == buffer->size)
        return true;
    const size_t width = real_size(precision), whole = buffer->size - buffer->size % width;
    return pattern_check_repeats(bench, buffer, precision, period->size / width, 0, error) &&
           (whole == buffer->size ||
            check_stretch(bench, buffer, whole, buffer->size - whole, precision,
                          expected + whole % MAX(period->size, 1), error));
}

typedef struct {
    const Buffer *buffer;
    Precision precision;
    uint64_t count, period;
    double tolerance;
} Repeats;

// Names the element at fault, in a stretch where the device found one.
static bool explain_mismatch(BenchContext *bench, const Repeats *repeats, size_t first,
                             size_t length, GError **error) {
    const size_t width = real_size(repeats->precision);
    g_autofree void *found = g_malloc(length * width), *twins = g_malloc(length * width);
    if (!bench_read(bench, repeats->buffer, first * width, length * width, found, error))
        return false;
    for (size_t done = 0, part = 0; done < length; done += part) {
        const size_t twin = (first + done) % repeats->period;
        part = MIN(length - done, repeats->period - twin);
        if (!bench_read(bench, repeats->buffer, twin * width, part * width,
                        (char *)twins + done * width, error))
            return false;
    }
    for (size_t i = 0; i < length; i++) {
        const double value = real_get(found, repeats->precision, i);
        const double twin = real_get(twins, repeats->precision, i);
        if (!(fabs(value - twin) <= repeats->tolerance))
            return wrong_element(first + i, value, twin, repeats->precision, error);
    }
    return FAIL(error, ERROR_WRONG, "the device did not confirm elements %zu to %zu", first,
                first + length - 1);
}

static bool count_matches(BenchContext *bench, const Repeats *repeats, size_t groups, void *to,
                          GError **error) {
    const size_t width = real_size(repeats->precision);
    Kernel *kernel =
        bench_load(bench, "pattern", "pattern_count_matches", repeats->precision, error);
    Buffer *matches = kernel ? bench_allocate(bench, MEMORY_DEVICE, groups * width, error) : NULL;
    if (!matches)
        return false;
    const float narrow_tolerance = (float)repeats->tolerance;
    const Launch launch = {.kernel = kernel,
                           .groups = groups,
                           .arguments = {{.buffer = matches},
                                         {.buffer = repeats->buffer},
                                         VALUE_ARGUMENT(repeats->count),
                                         VALUE_ARGUMENT(repeats->period),
                                         repeats->precision == FP64
                                             ? VALUE_ARGUMENT(repeats->tolerance)
                                             : VALUE_ARGUMENT(narrow_tolerance)}};
    const bool counted = bench_launch(bench, &launch, error) &&
                         bench_read(bench, matches, 0, matches->size, to, error);
    bench_release(bench, matches);
    return counted;
}

bool pattern_check_repeats(BenchContext *bench, const Buffer *buffer, Precision precision,
                           uint64_t period, double tolerance, GError **error) {
    const Repeats repeats = {buffer, precision, buffer->size / real_size(precision), period,
                             tolerance};
    if (repeats.count <= period)
        return true;
    const size_t groups = divide_up(repeats.count, REALS_PER_GROUP);
    g_autofree void *matches = g_malloc(groups * real_size(precision));
    if (!count_matches(bench, &repeats, groups, matches, error))
        return false;
    for (size_t group = 0; group < groups; group++) {
        const size_t first = group * REALS_PER_GROUP;
        const size_t length = MIN(REALS_PER_GROUP, repeats.count - first);
        if (real_get(matches, precision, group) != (double)length)
            return explain_mismatch(bench, &repeats, first, length, error);
    }
    return true;
}

// A cache does not always drop its oldest line, so the sweep is several times its size.
size_t pattern_sweep_bytes(const DeviceInfo *device) {
    return MIN(device->cache_bytes ? 4 * device->cache_bytes : 1 << 29, device->memory_bytes / 8);
}

bool pattern_prepare_sweep(BenchContext *bench, Launch *sweep, GError **error) {
    const size_t size = pattern_sweep_bytes(bench->device);
    *sweep = (Launch){.groups = divide_up(size, GROUP_SIZE * PACK_BYTES)};
    return (sweep->kernel = bench_load(bench, "pattern", "pattern_sweep", FP32, error)) &&
           (sweep->arguments[0].buffer = bench_allocate(
                bench, MEMORY_DEVICE, sweep->groups * GROUP_SIZE * PACK_BYTES, error));
}
