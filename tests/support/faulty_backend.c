// Wraps a worker's real back end, and injects a fault into the operation that is being timed.
//
//   GPUVET_FAULT       what goes wrong; see `fault_names`
//   GPUVET_FAULT_AT    where in the output, from 0 (the first element) to 1 (the last)
//   GPUVET_FAULT_OFFSET  for a fault of the memory: the word's offset among memtest's buffers
//   GPUVET_FAULT_ALIAS   the offset of the word that overwrites that one
//   GPUVET_CACHE_BYTES   the size that the devices give for their cache
//   GPUVET_MEMORY_BYTES  the size that the devices give for their memory
//   GPUVET_HELD_BYTES    so much of a device's memory is not free, as if another process had it
//   GPUVET_FAULT_AFTER only from so many seconds after the first operation
//   GPUVET_FAULT_SIZE  only for an output of this many bytes
//   GPUVET_FAULT_ONCE  only in the first worker to create this folder
//   GPUVET_FAULT_DEVICE  only on the device at this position
//   GPUVET_HOST_POINTERS a CPU device offers NCCL the addresses of its buffers, for fake_nccl.c
//   GPUVET_AS_NVIDIA   the devices pass for NVIDIA's, with the UUIDs GPU-0, GPU-1, ...
#include "api/backend.h"
#include "base/clock.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names
const Backend *__real_worker_backend(void);
const Backend *__wrap_worker_backend(void);
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define REAL __real_worker_backend()

typedef enum {
    ELEMENT,      // one element has the wrong sign
    NOT_A_NUMBER, // one element is NaN
    NOTHING,      // the operation does nothing
    LATE_ELEMENT, // as ELEMENT and NOTHING, but only once the first check has passed
    LATE_NOTHING,
    PASSING_ELEMENT, // as ELEMENT, but only from 0.3 to 0.9 s after the first operation
    CRASH,
    HANG,
    ERROR,
    CHATTER,    // prints much, and is otherwise well
    FAST_TIMER, // the device's timer gives a tenth of the time
    NO_FP64,
    CRASH_AT_OPEN,
    CRASH_AT_DISCOVERY,
    FLIPPED_BIT, // bit 36 of a word flips once
    STUCK_BIT,   // bit 36 of a word is always 1
    ALIASED,
    NO_ROOM, // the memory seems free, but no buffer of more than 1 MiB fits
} Fault;

static const char *const fault_names[] = {"element",
                                          "nan",
                                          "nothing",
                                          "late_element",
                                          "late_nothing",
                                          "passing_element",
                                          "crash",
                                          "hang",
                                          "error",
                                          "chatter",
                                          "fast_timer",
                                          "no_fp64",
                                          "crash_at_open",
                                          "crash_at_discovery",
                                          "flipped_bit",
                                          "stuck_bit",
                                          "aliased",
                                          "no_room",
                                          NULL};

struct Session {
    Session *real;
    bool armed, timing;
    int runs; // timed ones; a worker ends with its first fault, so these are all of one case
    double first_run_at;
    const Buffer *output, *graph_output;
    GHashTable *addresses; // by buffer, under GPUVET_HOST_POINTERS
    double unallocated;    // bytes of the device's memory, under GPUVET_HELD_BYTES
    GPtrArray *tested;     // memtest's buffers, in the order of their first use
    const Kernel *memtest_write;
    bool has_flipped;
};

struct FftPlan {
    Session *session;
    const FftLibrary *library;
    FftPlan *real;
    const Buffer *output;
};

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value ? value : fallback;
}

static uint64_t number_setting(const char *name) {
    return strtoull(setting(name, "0"), NULL, 0);
}

static bool planted(Fault fault) {
    return name_index(fault_names, setting("GPUVET_FAULT", "")) == (int)fault;
}

static bool fault_applies(const Session *session, Fault fault) {
    const size_t size = number_setting("GPUVET_FAULT_SIZE");
    return planted(fault) && session->armed && session->timing &&
           clock_now() - session->first_run_at >=
               strtod(setting("GPUVET_FAULT_AFTER", "0"), NULL) &&
           (size == 0 || size == session->output->size) &&
           (session->runs > 1 || (fault != LATE_ELEMENT && fault != LATE_NOTHING));
}

// Notes the operation's output, and says whether to drop the operation.
static bool drops(Session *session, const Buffer *output) {
    session->output = output;
    return fault_applies(session, NOTHING) || fault_applies(session, LATE_NOTHING);
}

// The second word of eight bytes is a float, or the half of a double with its sign and exponent.
static bool corrupt_output(const Session *session, bool with_nan, GError **error) {
    const Buffer *output = session->output;
    const size_t last_pair = output->size / 8 - 1;
    const double at = strtod(setting("GPUVET_FAULT_AT", "0.5"), NULL);
    const size_t offset = 8 * (size_t)(at * (double)last_pair) + 4;
    uint32_t fetched = 0, *word = output->host ? (uint32_t *)output->host + offset / 4 : &fetched;
    const Buffer host = {.kind = MEMORY_PAGEABLE, .size = 4, .host = word};
    const Copy down = {.to = &host, .from = output, .from_offset = offset, .bytes = 4};
    const Copy up = {.to = output, .from = &host, .to_offset = offset, .bytes = 4};
    if (!output->host &&
        !(REAL->copy(session->real, &down, error) && REAL->finish(session->real, error)))
        return false;
    *word = with_nan ? 0x7ff80000U : *word ^ 0x80000000U;
    return output->host ||
           (REAL->copy(session->real, &up, error) && REAL->finish(session->real, error));
}

static bool stop_timer(Session *session, int queues, double *seconds, GError **error) {
    bool ok = REAL->stop_timer(session->real, queues, seconds, error);
    const bool is_passing = fabs(clock_now() - session->first_run_at - 0.6) < 0.3;
    if ((is_passing && fault_applies(session, PASSING_ELEMENT)) ||
        fault_applies(session, ELEMENT) || fault_applies(session, LATE_ELEMENT) ||
        fault_applies(session, NOT_A_NUMBER))
        ok = ok && corrupt_output(session, planted(NOT_A_NUMBER), error);
    if (fault_applies(session, CRASH)) {
        fputs("a planted crash\n", stderr);
        abort();
    }
    while (fault_applies(session, HANG))
        pause();
    if (fault_applies(session, ERROR))
        ok = ok && FAIL(error, ERROR_FAILED, "a planted error");
    for (int line = 0; fault_applies(session, CHATTER) && line < 5000; line++)
        puts("{\"type\": \"outcome\"} and other things that libraries print");
    for (int queue = 0; queue < queues; queue++) {
        seconds[queue] /= fault_applies(session, FAST_TIMER) ? 10 : 1;
        seconds[queue] +=
            fault_applies(session, LATE_NOTHING) ? 1e-6 : 0; // empty, it may read as zero
    }
    session->timing = false;
    return ok;
}

static bool start_timer(Session *session, int queues, GError **error) {
    session->timing = true;
    if (session->runs++ == 0)
        session->first_run_at = clock_now();
    return REAL->start_timer(session->real, queues, error);
}

static bool discover(Inventory *inventory, GError **error) {
    if (planted(CRASH_AT_DISCOVERY))
        abort();
    const bool found = REAL->discover(inventory, error);
    for (guint i = 0; planted(NO_FP64) && i < inventory->devices->len; i++)
        g_array_index(inventory->devices, DeviceInfo, i).has_fp64 = false;
    for (guint i = 0; getenv("GPUVET_CACHE_BYTES") && i < inventory->devices->len; i++)
        g_array_index(inventory->devices, DeviceInfo, i).cache_bytes =
            number_setting("GPUVET_CACHE_BYTES");
    for (guint i = 0; getenv("GPUVET_MEMORY_BYTES") && i < inventory->devices->len; i++)
        g_array_index(inventory->devices, DeviceInfo, i).memory_bytes =
            number_setting("GPUVET_MEMORY_BYTES");
    for (guint i = 0; getenv("GPUVET_AS_NVIDIA") && i < inventory->devices->len; i++) {
        DeviceInfo *device = &g_array_index(inventory->devices, DeviceInfo, i);
        device->is_nvidia = true;
        FORMAT_TEXT(device->id, "GPU-%u", i);
    }
    return found;
}

static double memory_of(int position) {
    g_auto(Inventory) inventory;
    inventory_init(&inventory);
    REAL->discover(&inventory, NULL);
    return (double)g_array_index(inventory.devices, DeviceInfo, position).memory_bytes;
}

static Session *open_session(int position, int *units, GError **error) {
    if (planted(CRASH_AT_OPEN))
        abort();
    g_autofree Session *session = g_new0(Session, 1);
    const char *once = getenv("GPUVET_FAULT_ONCE");
    const char *device = getenv("GPUVET_FAULT_DEVICE");
    session->armed =
        (!device || strtol(device, NULL, 10) == position) && (!once || mkdir(once, 0700) == 0);
    session->real = REAL->open(position, units, error);
    if (!session->real)
        return NULL;
    session->addresses = g_hash_table_new_full(NULL, NULL, NULL, free);
    session->tested = g_ptr_array_new();
    session->unallocated = getenv("GPUVET_HELD_BYTES")
                               ? memory_of(position) - (double)number_setting("GPUVET_HELD_BYTES")
                               : (double)INFINITY;
    return g_steal_pointer(&session);
}

static void close_session(Session *session) {
    REAL->close(session->real);
    g_hash_table_unref(session->addresses);
    g_ptr_array_unref(session->tested);
    g_free(session);
}

static bool count_memory(Session *session, const Buffer *buffer, int sign) {
    session->unallocated += buffer->kind == MEMORY_DEVICE ? sign * (double)buffer->size : 0;
    return true;
}

static double free_memory(Session *session) {
    return fmin(REAL->free_memory(session->real), session->unallocated);
}

static bool allocate(Session *session, Buffer *buffer, GError **error) {
    enum { PAGE_BYTES = 4096 };
    const double room = planted(NO_ROOM) ? 0x1p20 : session->unallocated;
    if (buffer->kind == MEMORY_DEVICE && (double)buffer->size > room)
        return FAIL(error, ERROR_NO_MEMORY, "the device is out of memory");
    if (buffer->kind != MEMORY_DEVICE || !getenv("GPUVET_HOST_POINTERS"))
        return REAL->allocate(session->real, buffer, error) && count_memory(session, buffer, -1);
    Buffer mapped = {MEMORY_MAPPED, buffer->size,
                     aligned_alloc(PAGE_BYTES, (buffer->size / PAGE_BYTES + 1) * PAGE_BYTES)};
    g_hash_table_insert(session->addresses, buffer, mapped.host);
    const bool ok = REAL->allocate(session->real, &mapped, error);
    buffer->handle = mapped.handle;
    return ok;
}

static void release(Session *session, Buffer *buffer) {
    REAL->release(session->real, buffer);
    g_hash_table_remove(session->addresses, buffer);
    g_ptr_array_remove(session->tested, buffer);
    count_memory(session, buffer, 1);
}

static bool fill(Session *session, const Buffer *buffer, uint8_t byte, GError **error) {
    return REAL->fill(session->real, buffer, byte, error);
}

static bool copy_or_not(Session *session, const Copy *copy, GError **error) {
    return drops(session, copy->to) || REAL->copy(session->real, copy, error);
}

static Kernel *load(Session *session, const char *source, const char *name, Precision precision,
                    GError **error) {
    Kernel *kernel = REAL->load(session->real, source, name, precision, error);
    if (g_str_equal(name, "memtest_write"))
        session->memtest_write = kernel;
    return kernel;
}

// Finds the buffer with the word at the offset that the variable `name` gives.
static bool find_word(const Session *session, const char *name, const Buffer **buffer,
                      size_t *offset) {
    *offset = number_setting(name);
    for (guint i = 0; i < session->tested->len; i++) {
        *buffer = g_ptr_array_index(session->tested, i);
        if (*offset < (*buffer)->size)
            return true;
        *offset -= (*buffer)->size;
    }
    return false;
}

// Changes the faulty word in the device's real memory, after a kernel has used `used`.
static bool damage_memory(Session *session, const Buffer *used, GError **error) {
    const uint64_t bit = UINT64_C(1) << 36;
    uint64_t word = 0;
    const Buffer host = {.kind = MEMORY_PAGEABLE, .size = sizeof word, .host = &word};
    Copy down = {.to = &host, .bytes = sizeof word}, up = {.from = &host, .bytes = sizeof word};
    if (!find_word(session, "GPUVET_FAULT_OFFSET", &up.to, &up.to_offset) ||
        !find_word(session, planted(ALIASED) ? "GPUVET_FAULT_ALIAS" : "GPUVET_FAULT_OFFSET",
                   &down.from, &down.from_offset) ||
        down.from != used || session->has_flipped)
        return true;
    if (!REAL->copy(session->real, &down, error) || !REAL->finish(session->real, error))
        return false;
    session->has_flipped = planted(FLIPPED_BIT);
    word = planted(FLIPPED_BIT) ? word ^ bit : planted(STUCK_BIT) ? word | bit : word;
    return REAL->copy(session->real, &up, error) && REAL->finish(session->real, error);
}

static bool launch_or_not(Session *session, const Launch *launch, GError **error) {
    const Buffer *output = launch->arguments[0].buffer;
    if (launch->kernel == session->memtest_write &&
        !g_ptr_array_find(session->tested, output, NULL))
        g_ptr_array_add(session->tested, (void *)output);
    const bool has_bad_memory =
        session->armed && (planted(FLIPPED_BIT) || planted(STUCK_BIT) || planted(ALIASED));
    return drops(session, output) || (REAL->launch(session->real, launch, error) &&
                                      (!has_bad_memory || damage_memory(session, output, error)));
}

static bool finish(Session *session, GError **error) {
    return REAL->finish(session->real, error);
}

static FftPlan *plan_with(const char *name, Session *session, const FftProblem *problem,
                          GError **error) {
    const FftLibrary *const *library = REAL->fft_libraries;
    while (!g_str_equal((*library)->name, name))
        library++;
    g_autofree FftPlan *plan = g_new(FftPlan, 1);
    *plan = (FftPlan){session, *library, (*library)->plan(session->real, problem, error),
                      problem->output};
    return plan->real ? g_steal_pointer(&plan) : NULL;
}

static FftPlan *plan_cufft(Session *session, const FftProblem *problem, GError **error) {
    return plan_with("cufft", session, problem, error);
}

static FftPlan *plan_vkfft(Session *session, const FftProblem *problem, GError **error) {
    return plan_with("vkfft", session, problem, error);
}

static bool transform_or_not(FftPlan *plan, FftDirection direction, GError **error) {
    return drops(plan->session, plan->output) || plan->library->run(plan->real, direction, error);
}

static void destroy_plan(FftPlan *plan) {
    plan->library->destroy(plan->real);
    g_free(plan);
}

struct GemmPlan {
    Session *session;
    GemmPlan *real;
    const Buffer *output;
};

// Trials of several algorithms would count as timed runs, and bring a late fault forward.
static GemmPlan *plan_product(Session *session, const GemmProblem *problem,
                              GemmAlgorithms *algorithms, GError **error) {
    g_autofree GemmPlan *plan = g_new(GemmPlan, 1);
    *plan = (GemmPlan){session,
                       REAL->gemm_libraries[0]->plan(session->real, problem, algorithms, error),
                       problem->c};
    algorithms->count = 1;
    return plan->real ? g_steal_pointer(&plan) : NULL;
}

static bool multiply_or_not(GemmPlan *plan, int algorithm, GError **error) {
    return drops(plan->session, plan->output) ||
           REAL->gemm_libraries[0]->run(plan->real, algorithm, error);
}

static void destroy_product(GemmPlan *plan) {
    REAL->gemm_libraries[0]->destroy(plan->real);
    g_free(plan);
}

static bool wait_for_queue(Session *session, int queue, GError **error) {
    return REAL->wait(session->real, queue, error);
}

static bool flush(Session *session, int queue, GError **error) {
    return REAL->flush(session->real, queue, error);
}

static bool connect_peer(Session *session, Session *peer, bool *is_direct, GError **error) {
    return REAL->connect(session->real, peer->real, is_direct, error);
}

static bool begin_graph(Session *session, GError **error) {
    return REAL->graphs->begin(session->real, error);
}

static Graph *end_graph(Session *session, GError **error) {
    Graph *graph = REAL->graphs->end(session->real, error);
    session->graph_output = session->output;
    return graph;
}

static bool launch_graph_or_not(Session *session, Graph *graph, GError **error) {
    return drops(session, session->graph_output) ||
           REAL->graphs->launch(session->real, graph, error);
}

static void destroy_graph(Graph *graph) {
    REAL->graphs->destroy(graph);
}

// The stand-in for NCCL knows no queues, so the work before it must be over.
static void *stream(Session *session) {
    if (REAL->cuda_handles)
        return REAL->cuda_handles->stream(session->real);
    return REAL->finish(session->real, NULL) ? session : NULL;
}

// The output's address is asked for last.
static void *address(Session *session, const Buffer *buffer) {
    session->output = buffer;
    return REAL->cuda_handles ? REAL->cuda_handles->address(session->real, buffer)
                              : g_hash_table_lookup(session->addresses, buffer);
}

const Backend *__wrap_worker_backend(void) {
    static const CudaHandles handles = {stream, address};
    static const FftLibrary cufft = {"cufft", plan_cufft, transform_or_not, destroy_plan};
    static const FftLibrary vkfft = {"vkfft", plan_vkfft, transform_or_not, destroy_plan};
    static const Graphs graphs = {begin_graph, end_graph, launch_graph_or_not, destroy_graph};
    static GemmLibrary gemm = {NULL, plan_product, multiply_or_not, destroy_product};
    static const GemmLibrary *gemm_libraries[2];
    static const FftLibrary *libraries[3];
    static Backend backend;
    for (int i = 0; REAL->fft_libraries[i]; i++)
        libraries[i] = g_str_equal(REAL->fft_libraries[i]->name, "cufft") ? &cufft : &vkfft;
    if (REAL->gemm_libraries[0]) {
        gemm.name = REAL->gemm_libraries[0]->name;
        gemm_libraries[0] = &gemm;
    }
    backend = (Backend){REAL->id,
                        discover,
                        open_session,
                        close_session,
                        allocate,
                        release,
                        fill,
                        copy_or_not,
                        load,
                        launch_or_not,
                        wait_for_queue,
                        finish,
                        start_timer,
                        stop_timer,
                        libraries,
                        gemm_libraries,
                        .free_memory = REAL->free_memory ? free_memory : NULL,
                        .flush = REAL->flush ? flush : NULL,
                        .connect = REAL->connect ? connect_peer : NULL,
                        .graphs = REAL->graphs ? &graphs : NULL,
                        .cuda_handles =
                            REAL->cuda_handles || getenv("GPUVET_HOST_POINTERS") ? &handles : NULL};
    return &backend;
}
