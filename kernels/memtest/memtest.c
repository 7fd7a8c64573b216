// A test of the device's memory, which writes patterns to all that is free and reads them back.
#include "api/benchmark.h"
#include "memtest/error_log.h"
#include "memtest/passes.h"
#include "pattern/pattern.h"

#include <inttypes.h>

enum { PATTERN, SIZE };

// A share stays a share in the result, so that cards with different amounts free ran the same case.
static const Param memtest_params[] = {
    [PATTERN] = {"pattern", PARAM_CHOICE, .default_value = "all", .choices = test_pattern_names,
                 .help = "The data that is written and read back"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "100%",
              .help = "The memory to test; a share is of the memory that is free"},
    {0},
};

// The kernels count the packs of a buffer in 32 bits.
static const uint64_t largest_buffer = UINT64_C(1) << 31, smallest_buffer = 32 << 20;
// This share of the memory is assumed to be free if the device cannot tell.
static const double usual_free_share = 0.9;

typedef struct {
    TestPattern pattern;
    GPtrArray *buffers; // in the order of their offsets
    uint64_t bytes;
    Buffer *log;
    Kernel *kernels[PASS_KINDS];
    Launch sweep; // without a kernel, if the memory is large enough to empty the cache itself
    uint64_t rounds;
    Pass last_pass;
    uint32_t checked_groups; // that the device should have counted; both counts wrap around
} MemoryTest;

static bool check(const Value *params, GError **error) {
    return params[SIZE].whole == 0 || params[SIZE].whole >= PACK_BYTES ||
           FAIL(error, ERROR_INPUT, "size is less than %d bytes", PACK_BYTES);
}

static void resolve(Value *params, const Target *target) {
    params[SIZE].real /= target->sharers;
}

// For a share, an operation is the test of one GiB, which is the same work on every device.
static double bytes_an_operation(const Value *params) {
    return params[SIZE].whole ? (double)params[SIZE].whole : 0x1p30;
}

static WorkModel work(const Value *params, const DeviceInfo *device) {
    const PassList list = passes_of((TestPattern)params[PATTERN].whole, 0);
    const double bytes = bytes_an_operation(params) * passes_accesses(&list);
    return (WorkModel){.amount = bytes,
                       .memory_bytes = bytes,
                       .device_space =
                           (double)params[SIZE].whole +
                           params[SIZE].real * usual_free_share * (double)device->memory_bytes,
                       .takes_free_memory = params[SIZE].whole == 0,
                       .precision = FP32};
}

// A driver needs some memory of its own to launch kernels.
static uint64_t wanted_bytes(const BenchContext *bench, const Value *size) {
    if (size->whole)
        return size->whole;
    const double free_bytes = bench->free_bytes;
    const double usable = free_bytes > 0 ? MAX(free_bytes - MAX(0x1p26, free_bytes / 200), 0)
                                         : usual_free_share * (double)bench->device->memory_bytes;
    return (uint64_t)(size->real * usable);
}

// Smaller buffers are tried if the API limits their size, or if the free memory is in pieces. Only
// a share may end up smaller than it was asked for, though never empty.
static bool allocate_buffers(MemoryTest *test, BenchContext *bench, uint64_t wanted, bool is_share,
                             GError **error) {
    for (uint64_t limit = largest_buffer; test->bytes < wanted;) {
        const uint64_t size = MIN(limit, wanted - test->bytes);
        g_autoptr(GError) problem = NULL;
        Buffer *buffer = bench_allocate(bench, MEMORY_DEVICE, size, &problem);
        if (buffer) {
            g_ptr_array_add(test->buffers, buffer);
            test->bytes += size;
            continue;
        }
        const bool is_full = error_kind(problem) == ERROR_NO_MEMORY;
        if ((is_full || error_kind(problem) == ERROR_TOO_LARGE) && limit > smallest_buffer) {
            limit /= 2;
            continue;
        }
        if (is_full && is_share && test->bytes > 0)
            break;
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    return true;
}

static bool allocate_memory(MemoryTest *test, BenchContext *bench, const Value *size,
                            GError **error) {
    const uint64_t wanted = wanted_bytes(bench, size) / PACK_BYTES * PACK_BYTES;
    const double total = (double)bench->device->memory_bytes;
    // A test of what another process has left over would say little about the card.
    if (size->whole == 0 && (double)wanted < size->real * total / 2)
        return FAIL(error, ERROR_SETUP,
                    "another process holds the device's memory: %s of %s is free",
                    format_size(bench->free_bytes).text, format_size(total).text);
    return (wanted >= pattern_sweep_bytes(bench->device) ||
            pattern_prepare_sweep(bench, &test->sweep, error)) &&
           allocate_buffers(test, bench, MAX(wanted, PACK_BYTES), size->whole == 0, error);
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    static const char *const names[] = {[PASS_WRITE] = "memtest_write",
                                        [PASS_CHECK] = "memtest_check",
                                        [PASS_INVERT] = "memtest_invert"};
    MemoryTest *test = state;
    test->pattern = (TestPattern)params[PATTERN].whole;
    test->buffers = g_ptr_array_new();
    for (PassKind kind = 0; kind < PASS_KINDS; kind++)
        if (!(test->kernels[kind] = bench_load(bench, "memtest", names[kind], FP32, error)))
            return false;
    if (!(test->log = bench_allocate(bench, MEMORY_DEVICE, sizeof(ErrorLog), error)) ||
        !bench->backend->fill(bench->session, test->log, 0, error) ||
        !allocate_memory(test, bench, &params[SIZE], error))
        return false;
    bench->operations_per_enqueue = (double)test->bytes / bytes_an_operation(params);
    if (bench->free_bytes > 0)
        outcome_add_evidence_metric(bench->outcome, "free_bytes", bench->free_bytes, "B");
    return true;
}

static void teardown(void *state) {
    g_ptr_array_unref(((MemoryTest *)state)->buffers);
}

// Every round begins by writing, and the log is kept so that no error of any round is lost.
static bool reset(void *state G_GNUC_UNUSED, BenchContext *bench G_GNUC_UNUSED,
                  GError **error G_GNUC_UNUSED) {
    return true;
}

static bool run_pass(MemoryTest *test, BenchContext *bench, const Pass *pass, GError **error) {
    const bool checks = pass->kind != PASS_WRITE;
    if (checks && test->sweep.kernel && !bench_launch(bench, &test->sweep, error))
        return false;
    const guint count = test->buffers->len;
    uint64_t done = 0;
    for (guint i = 0; i < count; i++) {
        const Buffer *buffer = g_ptr_array_index(test->buffers, pass->descends ? count - 1 - i : i);
        const uint32_t packs = (uint32_t)(buffer->size / PACK_BYTES);
        const uint64_t first = pass->descends ? test->bytes / PACK_BYTES - done - packs : done;
        const Launch launch = {test->kernels[pass->kind],
                               divide_up(packs, GROUP_SIZE * MEMTEST_PACKS_PER_ITEM),
                               .arguments = {{buffer},
                                             {test->log},
                                             VALUE_ARGUMENT(first),
                                             VALUE_ARGUMENT(packs),
                                             VALUE_ARGUMENT(pass->content),
                                             VALUE_ARGUMENT(pass->seed),
                                             VALUE_ARGUMENT(pass->inversion),
                                             VALUE_ARGUMENT(pass->descends)}};
        if (!bench_launch(bench, &launch, error))
            return false;
        test->checked_groups += checks ? (uint32_t)launch.groups : 0;
        done += packs;
    }
    return true;
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    MemoryTest *test = state;
    const PassList list = passes_of(test->pattern, test->rounds++);
    test->last_pass = list.passes[list.count - 1];
    for (int i = 0; i < list.count; i++)
        if (!run_pass(test, bench, &list.passes[i], error))
            return false;
    return true;
}

// The last pass is repeated, to find what has changed while the memory was idle.
static bool verify(void *state, BenchContext *bench, GError **error) {
    MemoryTest *test = state;
    g_autofree ErrorLog *log = g_new(ErrorLog, 1);
    if (!run_pass(test, bench, &test->last_pass, error) ||
        !bench_read(bench, test->log, 0, sizeof *log, log, error))
        return false;
    const uint32_t counted = log->counters[MEMTEST_CHECKED_GROUPS];
    if (counted != test->checked_groups)
        return FAIL(error, ERROR_WRONG,
                    "the count of work-groups that checked their memory is %" PRIu32
                    ", and should be %" PRIu32,
                    counted, test->checked_groups);
    return error_log_report(log, test->bytes, bench->outcome, error);
}

const Benchmark memtest_benchmark = {
    .name = "memtest",
    .version = 1,
    .summary = "A test of the device's memory, which locates its errors",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = memtest_params,
    .usual_seconds = 60,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(MemoryTest),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
