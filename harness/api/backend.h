// The interface of a back end, such as CUDA or OpenCL: a table of operations on a device. A back
// end knows nothing about any benchmark.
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

enum { MAX_QUEUES = 8, MAX_KERNEL_ARGUMENTS = 8, MAX_GEMM_ALGORITHMS = 8 };

typedef enum {
    MEMORY_DEVICE,
    MEMORY_MAPPED,   // host memory that kernels access over the link
    MEMORY_PINNED,   // page-locked host memory, for copies
    MEMORY_PAGEABLE, // host memory from malloc; no back end allocates it
    MEMORY_SCRATCH,  // pageable memory that no timed operation uses, and so may have huge pages
    MEMORY_EXTERNAL, // host memory at an address that the caller gives
    MEMORY_EXTERNAL_PINNED, // external memory that the back end pins until it is released
} MemoryKind;

typedef struct {
    MemoryKind kind;
    size_t size;
    void *host;   // not set for device and mapped memory
    void *handle; // the back end's own handle
} Buffer;

// A copy between a device or mapped buffer and any other buffer. Within one buffer, the two ranges
// must not overlap.
typedef struct {
    const Buffer *to, *from;
    size_t to_offset, from_offset;
    size_t bytes;
    int queue;
} Copy;

// A kernel argument: either a buffer or a value.
typedef struct {
    const Buffer *buffer;
    const void *value;
    size_t size;
} Argument;

// A one-dimensional launch of `groups` work-groups, each of GROUP_SIZE or WIDE_GROUP_SIZE items.
typedef struct {
    Kernel *kernel;
    size_t groups;
    int queue;
    Argument arguments[MAX_KERNEL_ARGUMENTS]; // the output first; unused entries are zero
    bool is_wide;                             // only for a WIDE_KERNEL
} Launch;

// A batch of FFTs on dense row-major arrays, stored one after another. A real transform keeps the
// first n/2 + 1 bins of the last axis; in place, its input rows are padded to that length.
typedef struct {
    Shape shape;
    uint64_t batch;
    Precision precision;
    bool real_input;
    bool with_inverse; // also plan a complex inverse: in place on the output, and not normalised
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
    Product product;
    const Buffer *a, *b, *c;
} GemmProblem;

// The ways in which a library can compute a product, with its own choice first.
typedef struct {
    int count;
    const char *units[MAX_GEMM_ALGORITHMS]; // the hardware that does each one's arithmetic
} GemmAlgorithms;

typedef struct {
    const char *name;
    GemmPlan *(*plan)(Session *session, const GemmProblem *problem, GemmAlgorithms *algorithms,
                      GError **error);
    bool (*run)(GemmPlan *plan, int algorithm, GError **error); // on queue 0
    void (*destroy)(GemmPlan *plan);
} GemmLibrary;

// Work enqueued on queue 0 between `begin` and `end` does not run, but is recorded as a graph that
// `launch` runs as a whole.
typedef struct {
    bool (*begin)(Session *session, GError **error);
    Graph *(*end)(Session *session, GError **error);
    bool (*launch)(Session *session, Graph *graph, GError **error);
    void (*destroy)(Graph *graph);
} Graphs;

// What a CUDA library that the back end does not wrap, such as NCCL, needs to work on queue 0.
typedef struct {
    void *(*stream)(Session *session);
    void *(*address)(Session *session, const Buffer *buffer);
} CudaHandles;

// Work on one queue runs in order, and calls do not wait for it. Running out of memory is
// ERROR_NO_MEMORY, and a buffer above the API's size limit is ERROR_TOO_LARGE.
typedef struct {
    BackendId id;
    // Fills in what the API reports about each device. Sets `id` only if it is globally unique. A
    // missing driver or device is ERROR_UNSUPPORTED.
    bool (*discover)(Inventory *inventory, GError **error);
    // Opens the device at `position` in the inventory. Unless `*units` is 0, the session is
    // confined to about that many compute units, and `*units` is set to the actual number.
    Session *(*open)(int position, int *units, GError **error);
    void (*close)(Session *session);

    bool (*allocate)(Session *session, Buffer *buffer, GError **error); // by `kind` and `size`
    void (*release)(Session *session, Buffer *buffer);
    bool (*fill)(Session *session, const Buffer *buffer, uint8_t byte, GError **error); // queue 0
    bool (*copy)(Session *session, const Copy *copy, GError **error);

    // `source` names a .kernel file. The session keeps the kernel.
    Kernel *(*load)(Session *session, const char *source, const char *name, Precision precision,
                    GError **error);
    bool (*launch)(Session *session, const Launch *launch, GError **error);
    bool (*wait)(Session *session, int queue, GError **error);
    bool (*finish)(Session *session, GError **error); // waits for every queue

    // These functions time work with the device's own clock. The first `queues` queues start
    // together. stop_timer waits for them, and gives the time from the start to the end of each.
    bool (*start_timer)(Session *session, int queues, GError **error);
    bool (*stop_timer)(Session *session, int queues, double *seconds, GError **error);

    const FftLibrary *const *fft_libraries;   // the default first, NULL last
    const GemmLibrary *const *gemm_libraries; // NULL last

    // The remaining members are NULL if the API lacks the feature.
    // Returns the bytes that can still be allocated on the device, or 0 if the call fails.
    double (*free_memory)(Session *session);
    // Submits work that the driver has held back.
    bool (*flush)(Session *session, int queue, GError **error);
    // After this call, the session's copies may use the peer's buffers.
    bool (*connect)(Session *session, Session *peer, bool *is_direct, GError **error);
    const Graphs *graphs;
    const CudaHandles *cuda_handles;
} Backend;

// Returns the worker's back end. Each worker executable links harness/worker with one back end.
const Backend *worker_backend(void);
