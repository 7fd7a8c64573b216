// A back end is one table of operations on a device. It knows no benchmark.
#pragma once

#include "api/device.h"
#include "api/gemm.h"
#include "api/param.h"
#include "api/precision.h"

typedef struct Session Session; // an open device
typedef struct Kernel Kernel;
typedef struct FftPlan FftPlan;
typedef struct GemmPlan GemmPlan;
typedef struct Graph Graph;

enum { MAX_QUEUES = 8, MAX_KERNEL_ARGUMENTS = 8 };

typedef enum {
    MEMORY_DEVICE,
    MEMORY_MAPPED,          // the host's, which kernels reach over the link
    MEMORY_PINNED,          // the host's, for copies
    MEMORY_PAGEABLE,        // the host's, as malloc gives it; no back end allocates it
    MEMORY_EXTERNAL,        // the host's, at an address that the caller gives
    MEMORY_EXTERNAL_PINNED, // the same, which the back end pins meanwhile
} MemoryKind;

typedef struct {
    MemoryKind kind;
    size_t size;
    void *host;   // not set for device and mapped memory
    void *handle; // the back end's
} Buffer;

// Between a device or mapped buffer and any other. Within a buffer, the ranges do not overlap.
typedef struct {
    const Buffer *to, *from;
    size_t to_offset, from_offset;
    size_t bytes;
    int queue;
} Copy;

// A buffer, or else a value.
typedef struct {
    const Buffer *buffer;
    const void *value;
    size_t size;
} Argument;

// One dimension of `groups` work-groups, each of GROUP_SIZE items.
typedef struct {
    Kernel *kernel;
    size_t groups;
    int queue;
    Argument arguments[MAX_KERNEL_ARGUMENTS]; // the output comes first; the unused are zero
} Launch;

// Dense row-major arrays, one after another. A real transform keeps the first n/2 + 1 bins of the
// last axis; in place, its input rows are padded to that length.
typedef struct {
    Shape shape;
    uint64_t batch;
    Precision precision;
    bool real_input;
    bool with_inverse; // of a complex transform: in place on the output, and not normalised
    const Buffer *input, *output; // equal for a transform in place
} FftProblem;

typedef enum { FFT_FORWARD, FFT_INVERSE } FftDirection;

typedef struct {
    const char *name;
    FftPlan *(*plan)(Session *session, const FftProblem *problem, GError **error);
    bool (*run)(FftPlan *plan, FftDirection direction, GError **error); // on queue 0
    void (*destroy)(FftPlan *plan);
} FftLibrary;

typedef struct {
    GemmShape shape;
    const Buffer *a, *b, *c;
} GemmProblem;

typedef struct {
    // `units` gets the name of those that will do the arithmetic.
    GemmPlan *(*plan)(Session *session, const GemmProblem *problem, const char **units,
                      GError **error);
    bool (*run)(GemmPlan *plan, GError **error); // on queue 0
    void (*destroy)(GemmPlan *plan);
} GemmLibrary;

// What is put on queue 0 between `begin` and `end` does not run, but can be launched as a whole.
typedef struct {
    bool (*begin)(Session *session, GError **error);
    Graph *(*end)(Session *session, GError **error);
    bool (*launch)(Session *session, Graph *graph, GError **error);
    void (*destroy)(Graph *graph);
} Graphs;

// Work on one queue runs in order, and calls do not wait for it. Running out of memory is
// ERROR_NO_MEMORY.
typedef struct {
    // Fills in what the API tells of each device; `id` only where it is unique in the world.
    // Having no driver or no device is ERROR_UNSUPPORTED.
    bool (*discover)(Inventory *inventory, GError **error);
    // By its position in the inventory. Unless `units` is 0, the session has about so many of the
    // compute units, and says how many.
    Session *(*open)(int position, int *units, GError **error);
    void (*close)(Session *session);

    bool (*allocate)(Session *session, Buffer *buffer, GError **error); // of its kind and size
    void (*release)(Session *session, Buffer *buffer);
    bool (*fill)(Session *session, const Buffer *buffer, uint8_t byte, GError **error); // queue 0
    bool (*copy)(Session *session, const Copy *copy, GError **error);

    // `source` names a .kernel file. The session keeps the kernel.
    Kernel *(*load)(Session *session, const char *source, const char *name, Precision precision,
                    GError **error);
    bool (*launch)(Session *session, const Launch *launch, GError **error);
    bool (*wait)(Session *session, int queue, GError **error);
    bool (*finish)(Session *session, GError **error); // waits for every queue

    // The device's own clock. The first `queues` queues start together; stopping waits for them,
    // and gives the time from that start to the end of each.
    bool (*start_timer)(Session *session, int queues, GError **error);
    bool (*stop_timer)(Session *session, int queues, double *seconds, GError **error);

    const FftLibrary *const *fft_libraries; // the default first, NULL last

    // The rest is NULL where the API has no such thing.
    bool (*flush)(Session *session, int queue, GError **error); // starts what the driver holds back
    // From now on, the session's copies may name the peer's buffers.
    bool (*connect)(Session *session, Session *peer, bool *is_direct, GError **error);
    const Graphs *graphs;
    const GemmLibrary *gemm;
} Backend;

// A worker is this table, from one back end, and harness/worker.
const Backend *worker_backend(void);
