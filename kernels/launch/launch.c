// What it costs the host to start a kernel that has nothing to do.
#include "api/benchmark.h"
#include "geometry.h"

#include <inttypes.h>

enum { MODE };
typedef enum { ENQUEUE, ROUNDTRIP, GRAPH } Mode;

static const Param launch_params[] = {
    [MODE] = {"mode", PARAM_CHOICE, .default_value = "enqueue",
              CHOICES("enqueue", "roundtrip", "graph"),
              .help = "Launch without waiting, wait for each, or launch 100 as a graph"},
    {0},
};

enum { LAUNCHES_IN_A_GRAPH = 100 };

typedef struct {
    Mode mode;
    Launch launch;
    const Graphs *graphs;
    Graph *graph;
    uint32_t launched; // since the reset; it wraps as the device's count does
} Launcher;

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    return (WorkModel){.amount = params[MODE].whole == GRAPH ? LAUNCHES_IN_A_GRAPH : 1,
                       .is_limited_by_host = true,
                       .is_timed_by_host = true,
                       .shortest_sample = 0.01};
}

static bool launch_many(void *state, BenchContext *bench, GError **error) {
    for (int i = 0; i < LAUNCHES_IN_A_GRAPH; i++)
        if (!bench_launch(bench, &((const Launcher *)state)->launch, error))
            return false;
    return true;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Launcher *launcher = state;
    Launch *launch = &launcher->launch;
    launcher->mode = (Mode)params[MODE].whole;
    launcher->graphs = bench->backend->graphs;
    launch->groups = 1;
    return (launch->kernel = bench_load(bench, "launch", "launch_count", FP32, error)) &&
           (launch->arguments[0].buffer =
                bench_allocate(bench, MEMORY_DEVICE, 2 * sizeof(uint32_t), error)) &&
           (launcher->mode != GRAPH ||
            (launcher->graph = bench_record(bench, launch_many, state, error)));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    Launcher *launcher = state;
    launcher->launched = 0;
    return bench_poison(bench, launcher->launch.arguments[0].buffer, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    Launcher *launcher = state;
    launcher->launched += launcher->graph ? LAUNCHES_IN_A_GRAPH : 1;
    if (launcher->graph)
        return launcher->graphs->launch(bench->session, launcher->graph, error);
    return bench_launch(bench, &launcher->launch, error) &&
           (launcher->mode == ENQUEUE || bench_wait(bench, 0, error));
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    const Launcher *launcher = state;
    uint32_t out[2];
    if (!bench_read(bench, launcher->launch.arguments[0].buffer, 0, sizeof out, out, error))
        return false;
    const uint32_t counted = out[0] + 1; // the poison is minus one
    if (counted != launcher->launched)
        return FAIL(error, ERROR_WRONG,
                    "the count of launches is %" PRIu32 ", and should be %" PRIu32, counted,
                    launcher->launched);
    return out[1] == LAUNCH_MARK ||
           FAIL(error, ERROR_WRONG, "the kernel's mark is %#" PRIx32 ", and should be %#x", out[1],
                LAUNCH_MARK);
}

static void teardown(void *state) {
    const Launcher *launcher = state;
    if (launcher->graph)
        launcher->graphs->destroy(launcher->graph);
}

const Benchmark launch_benchmark = {
    .name = "launch",
    .version = 1,
    .summary = "The host's cost of starting a kernel",
    .unit = "launches/s",
    .unit_size = 1,
    .params = launch_params,
    .work = work,
    .state_size = sizeof(Launcher),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
