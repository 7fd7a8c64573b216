// Copies between the host and the device, and within the device.
#include "api/benchmark.h"
#include "pattern/pattern.h"

enum { DIRECTION, MEMORY, SIZE };
typedef enum { H2D, D2H, BOTH, D2D } Direction;

static const MemoryKind host_memories[] = {MEMORY_PINNED, MEMORY_PAGEABLE, MEMORY_MAPPED};

static const Param transfer_params[] = {
    [DIRECTION] = {"direction", PARAM_CHOICE, .default_value = "h2d",
                   CHOICES("h2d", "d2h", "both", "d2d"),
                   .help = "Host to device, back, both at once, or within the device"},
    [MEMORY] = {"memory", PARAM_CHOICE, .default_value = "pinned",
                CHOICES("pinned", "pageable", "mapped"),
                .help = "The kind of host memory; d2d uses none"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "256MiB", .help = "The size of one copy"},
    {0},
};

// One direction of the traffic, on a queue of its own.
typedef struct {
    Buffer *period;
    Copy copy;
    Launch launch; // does the copy, if the memory is mapped
} Leg;

typedef struct {
    uint64_t size;
    int leg_count;
    Leg legs[2];
} Transfer;

static int device_arrays(const Value *params) {
    return params[DIRECTION].whole == BOTH || params[DIRECTION].whole == D2D ? 2 : 1;
}

static void resolve(Value *params, const Target *target) {
    resolve_size(&params[SIZE], target, device_arrays(params));
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double size = (double)params[SIZE].whole, total = size * device_arrays(params);
    WorkModel counted = {.amount = total, .device_space = total};
    if (params[DIRECTION].whole == D2D) {
        counted.memory_bytes = counted.footprint = total;
    } else {
        counted.link_bytes = size;
        counted.host_space = total;
        counted.is_limited_by_host = host_memories[params[MEMORY].whole] == MEMORY_PAGEABLE;
    }
    if (params[DIRECTION].whole == BOTH) {
        counted.queues = 2;
        counted.queue_rates[0] = "h2d_rate";
        counted.queue_rates[1] = "d2h_rate";
    }
    return counted;
}

static bool add_leg(Transfer *transfer, BenchContext *bench, MemoryKind to, MemoryKind from,
                    GError **error) {
    enum { MAPPED_GROUPS_PER_UNIT = 2 };
    const int queue = transfer->leg_count++;
    Leg *leg = &transfer->legs[queue];
    Random random = {(uint64_t)queue};
    leg->copy = (Copy){.bytes = transfer->size, .queue = queue};
    if (!(leg->period = pattern_random(bench, FP32, PATTERN_BYTES, &random, error)) ||
        !(leg->copy.to = bench_allocate(bench, to, transfer->size, error)) ||
        !(leg->copy.from = pattern_allocate(bench, from, transfer->size, leg->period, error)))
        return false;
    if (to != MEMORY_MAPPED && from != MEMORY_MAPPED)
        return true;

    leg->launch = (Launch){
        .kernel = bench_load(bench, "transfer", "transfer_copy", FP32, error),
        .groups = MIN(divide_up(transfer->size, (size_t)GROUP_SIZE * PACK_BYTES),
                      (size_t)MAX(bench->device->compute_units, 1) * MAPPED_GROUPS_PER_UNIT),
        .queue = queue,
        .arguments = {{.buffer = leg->copy.to},
                      {.buffer = leg->copy.from},
                      VALUE_ARGUMENT(transfer->size)},
    };
    return leg->launch.kernel != NULL;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Transfer *transfer = state;
    transfer->size = params[SIZE].whole;
    const Direction direction = (Direction)params[DIRECTION].whole;
    const MemoryKind host = host_memories[params[MEMORY].whole];
    if (direction == D2D)
        return add_leg(transfer, bench, MEMORY_DEVICE, MEMORY_DEVICE, error);
    return (direction == D2H || add_leg(transfer, bench, MEMORY_DEVICE, host, error)) &&
           (direction == H2D || add_leg(transfer, bench, host, MEMORY_DEVICE, error));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    const Transfer *transfer = state;
    for (int i = 0; i < transfer->leg_count; i++)
        if (!bench_poison(bench, transfer->legs[i].copy.to, error))
            return false;
    return true;
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    const Transfer *transfer = state;
    for (int i = 0; i < transfer->leg_count; i++) {
        const Leg *leg = &transfer->legs[i];
        if (!(leg->launch.kernel ? bench_launch(bench, &leg->launch, error)
                                 : bench_copy(bench, &leg->copy, error)))
            return false;
    }
    return true;
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    const Transfer *transfer = state;
    for (int i = 0; i < transfer->leg_count; i++)
        if (!pattern_check(bench, transfer->legs[i].copy.to, FP32, transfer->legs[i].period, error))
            return false;
    return true;
}

const Benchmark transfer_benchmark = {
    .name = "transfer",
    .version = 1,
    .summary = "Copies between the host and the device",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = transfer_params,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Transfer),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
