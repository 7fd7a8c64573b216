// An application's inner loop: a chunk is prepared on the host, uploaded, computed on and
// downloaded, while the chunks on the other streams are at other stages.
#include "api/benchmark.h"
#include "flops/chain.h"
#include "pipeline/thread_pool.h"

enum { HOST_WORK, INTENSITY, SIZE, STREAMS };
typedef enum { PREPARE, UPLOAD, COMPUTE, DOWNLOAD } Stage;

static const Param pipeline_params[] = {
    [HOST_WORK] = {"host_work", PARAM_COUNT, .from_zero = true, .default_value = "0",
                   .help = "Passes that the host's cores make over a chunk before its upload"},
    [INTENSITY] = {"intensity", PARAM_NUMBER, .from_zero = true, .default_value = "1",
                   .help = "FP32 flops for each byte uploaded or downloaded"},
    [SIZE] = {"size", PARAM_SIZE, .default_value = "16MiB", .help = "The size of one chunk"},
    [STREAMS] = {"streams", PARAM_COUNT, .default_value = "3", .help = "Chunks under way at once"},
    {0},
};

enum { MOST_THREADS = 16 };

typedef struct {
    Copy up, down;
    Launch launch;
    bool is_used; // since the reset
} Stream;

typedef struct {
    Chains chains;
    uint64_t passes;
    Buffer *source; // the application's own array, from which a chunk is prepared
    ThreadPool *pool;
    int stream_count, next;
    Stream streams[MAX_QUEUES];
} Pipeline;

static bool check(const Value *params, GError **error) {
    if (params[STREAMS].whole > MAX_QUEUES)
        return FAIL(error, ERROR_INPUT, "streams is at most %d", MAX_QUEUES);
    if (params[SIZE].whole > 0 && params[SIZE].whole < sizeof(float))
        return FAIL(error, ERROR_INPUT, "size is less than one element, which has 4 bytes");
    return chain_check_intensity(params[INTENSITY].real, FP32, error);
}

static void resolve(Value *params, const Target *target) {
    resolve_size(&params[SIZE], target, 2 * (int)params[STREAMS].whole);
}

static size_t chunk_size(const Value *params) {
    return params[SIZE].whole - params[SIZE].whole % sizeof(float);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double size = (double)chunk_size(params), arrays = 2 * (double)params[STREAMS].whole;
    return (WorkModel){.amount = 2 * size,
                       .flops = 2 * size * params[INTENSITY].real,
                       .link_bytes = size,
                       .device_space = arrays * size,
                       .host_space = (arrays + 1) * size,
                       .queues = (int)params[STREAMS].whole,
                       .slows_later_launches = params[STREAMS].whole > 1,
                       .is_limited_by_host = params[HOST_WORK].whole > 0,
                       .is_timed_by_host = true,
                       // Each sample starts with an empty pipeline, and drains it.
                       .shortest_sample = 0.05};
}

static bool add_stream(Pipeline *pipeline, BenchContext *bench, size_t size, GError **error) {
    const int queue = pipeline->stream_count++;
    const size_t padded = divide_up(size, CHAIN_BYTES_PER_GROUP) * CHAIN_BYTES_PER_GROUP;
    Stream *stream = &pipeline->streams[queue];
    stream->up = stream->down = (Copy){.bytes = size, .queue = queue};
    if (!(stream->up.from =
              pattern_allocate(bench, MEMORY_PINNED, size, pipeline->chains.starts, error)) ||
        !(stream->up.to = bench_allocate(bench, MEMORY_DEVICE, padded, error)) ||
        !(stream->down.from = bench_allocate(bench, MEMORY_DEVICE, padded, error)) ||
        !(stream->down.to = bench_allocate(bench, MEMORY_PINNED, size, error)))
        return false;
    stream->launch = chains_launch(&pipeline->chains, stream->down.from, stream->up.to);
    stream->launch.queue = queue;
    return true;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Pipeline *pipeline = state;
    const size_t size = chunk_size(params);
    pipeline->passes = params[HOST_WORK].whole;
    pipeline->chains = (Chains){FP32, (uint32_t)chain_steps(params[INTENSITY].real, FP32)};
    if (!chains_prepare(&pipeline->chains, bench, error))
        return false;
    while (pipeline->stream_count < (int)params[STREAMS].whole)
        if (!add_stream(pipeline, bench, size, error))
            return false;
    if (pipeline->passes == 0)
        return true;
    if (!(pipeline->source = bench_allocate(bench, MEMORY_PAGEABLE, size, error)))
        return false;
    const int threads = CLAMP(bench->host_threads, 1, MOST_THREADS);
    outcome_add_metric(bench->outcome, "host_threads", threads, "count");
    pipeline->pool = thread_pool_new(threads);
    thread_pool_negate(pipeline->pool, pipeline->source->host, pipeline->streams[0].up.from->host,
                       size / sizeof(float), 1);
    return true;
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    Pipeline *pipeline = state;
    pipeline->next = 0;
    for (Stream *stream = pipeline->streams; stream < pipeline->streams + pipeline->stream_count;
         stream++) {
        stream->is_used = false;
        if ((pipeline->passes > 0 && !bench_poison(bench, stream->up.from, error)) ||
            !bench_poison(bench, stream->up.to, error) ||
            !bench_poison(bench, stream->down.from, error) ||
            !bench_poison(bench, stream->down.to, error))
            return false;
    }
    return true;
}

static bool start_stage(const Pipeline *pipeline, const Stream *stream, BenchContext *bench,
                        Stage stage, GError **error) {
    if (stage == COMPUTE)
        return bench_launch(bench, &stream->launch, error);
    if (stage != PREPARE)
        return bench_copy(bench, stage == UPLOAD ? &stream->up : &stream->down, error);
    if (pipeline->pool)
        thread_pool_negate(pipeline->pool, stream->up.from->host, pipeline->source->host,
                           stream->up.bytes / sizeof(float), pipeline->passes);
    return true;
}

static const Stream *next_stream(Pipeline *pipeline) {
    Stream *stream = &pipeline->streams[pipeline->next];
    pipeline->next = (pipeline->next + 1) % pipeline->stream_count;
    stream->is_used = true;
    return stream;
}

// The stream's host buffers are free once its last chunk is back.
static bool enqueue(void *state, BenchContext *bench, GError **error) {
    const Stream *stream = next_stream(state);
    bool ok = bench_wait(bench, stream->up.queue, error);
    for (Stage stage = PREPARE; ok && stage <= DOWNLOAD; stage++)
        ok = start_stage(state, stream, bench, stage, error);
    return ok && bench_flush(bench, stream->up.queue, error);
}

static bool run_stage(void *state, BenchContext *bench, int stage, GError **error) {
    const Stream *stream = next_stream(state);
    return start_stage(state, stream, bench, (Stage)stage, error) &&
           bench_wait(bench, stream->up.queue, error);
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    const Pipeline *pipeline = state;
    for (int i = 0; i < pipeline->stream_count && pipeline->streams[i].is_used; i++)
        if (!pattern_check(bench, pipeline->streams[i].down.to, FP32, pipeline->chains.ends, error))
            return false;
    return true;
}

static void teardown(void *state) {
    g_clear_pointer(&((Pipeline *)state)->pool, thread_pool_free);
}

const Benchmark pipeline_benchmark = {
    .name = "pipeline",
    .version = 1,
    .summary = "Prepare, upload, compute and download, overlapped over streams",
    .unit = "GB/s",
    .unit_size = 1e9,
    .params = pipeline_params,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Pipeline),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
    .stages = (const char *const[]){"prepare", "upload", "compute", "download", NULL},
    .run_stage = run_stage,
};
