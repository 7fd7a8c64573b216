#include "backends/cuda/cublas.h"
#include "backends/cuda/kernel_table.h"
#include "backends/cuda/session.h"
#include "backends/vkfft/vkfft.h"
#include "geometry.h"

static ErrorKind kind_of(cudaError_t status) {
    switch (status) {
    case cudaErrorMemoryAllocation:
        return ERROR_NO_MEMORY;
    case cudaErrorDevicesUnavailable: // as when another process has a card in exclusive mode
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
        return ERROR_SETUP;
    default:
        return ERROR_FAILED;
    }
}

bool cuda_succeeded(cudaError_t status, const char *call, GError **error) {
    if (status == cudaSuccess)
        return true;
    cudaGetLastError(); // or a library's next call would take the error for its own
    return FAIL(error, kind_of(status), "%s: %s", call, cudaGetErrorString(status));
}

static bool make_current(const Session *session, GError **error) {
    return !session->has_peer || CUDA(error, cudaSetDevice, session->device);
}

// The process ends next, and the driver then frees the rest sooner than single calls would.
static void close_session(Session *session) {
    g_free(session);
}

static Session *open_session(int position, int *units, GError **error) {
    g_autofree Session *session = g_new0(Session, 1);
    session->device = position;
    if (!CUDA(error, cudaSetDevice, position) || (*units && !cuda_confine(session, units, error)) ||
        !CUDA(error, cudaEventCreate, &session->start))
        return NULL;
    for (int queue = 0; queue < MAX_QUEUES; queue++)
        if (!CUDA(error, cudaStreamCreateWithFlags, &session->streams[queue],
                  cudaStreamNonBlocking) ||
            !CUDA(error, cudaEventCreate, &session->ends[queue]))
            return NULL;
    return g_steal_pointer(&session);
}

static bool allow_access(const Session *session, const Session *to, GError **error) {
    const cudaError_t status = make_current(session, NULL)
                                   ? cudaDeviceEnablePeerAccess(to->device, 0)
                                   : cudaErrorInvalidDevice;
    cudaGetLastError();
    return status == cudaErrorPeerAccessAlreadyEnabled ||
           cuda_succeeded(status, "cudaDeviceEnablePeerAccess", error);
}

// Without access to each other, the driver takes a copy through the host.
static bool connect_peer(Session *session, Session *peer, bool *is_direct, GError **error) {
    if (session->is_confined)
        return FAIL(
            error, ERROR_UNSUPPORTED,
            "sm_share does not apply to a copy between GPUs, which uses no multiprocessors");
    int there = 0, back = 0;
    session->has_peer = peer->has_peer = true;
    if (!CUDA(error, cudaDeviceCanAccessPeer, &there, session->device, peer->device) ||
        !CUDA(error, cudaDeviceCanAccessPeer, &back, peer->device, session->device))
        return false;
    *is_direct = there && back;
    return !*is_direct ||
           (allow_access(session, peer, error) && allow_access(peer, session, error));
}

bool cuda_allocate(Session *session, Buffer *buffer, GError **error) {
    const ShortString size = format_size((double)buffer->size);
    if (!make_current(session, error))
        return false;
    if (buffer->kind == MEMORY_EXTERNAL_PINNED)
        return CUDA(error, cudaHostRegister, buffer->host, buffer->size, cudaHostRegisterDefault);
    if (buffer->kind == MEMORY_DEVICE) {
        if (CUDA(error, cudaMalloc, &buffer->handle, buffer->size))
            return true;
        size_t available = 0, total = 0;
        cudaMemGetInfo(&available, &total);
        g_prefix_error(error, "no %s of device memory, where %s is free: ", size.text,
                       format_size((double)available).text);
        return false;
    }
    // Host and device share one address space, so the host's pointer serves kernels too.
    const unsigned flags = buffer->kind == MEMORY_MAPPED ? cudaHostAllocMapped : 0;
    if (!CUDA(error, cudaHostAlloc, &buffer->handle, buffer->size, flags)) {
        g_prefix_error(error, "no %s of pinned host memory: ", size.text);
        return false;
    }
    buffer->host = buffer->kind == MEMORY_PINNED ? buffer->handle : NULL;
    return true;
}

void cuda_release(Session *session G_GNUC_UNUSED, Buffer *buffer) {
    if (buffer->kind == MEMORY_DEVICE)
        cudaFree(buffer->handle);
    else if (buffer->kind == MEMORY_EXTERNAL_PINNED)
        cudaHostUnregister(buffer->host);
    else
        cudaFreeHost(buffer->handle);
}

// An integrated GPU's free memory is the host's, and the host must keep some.
static double free_memory(Session *session) {
    size_t available = 0, total = 0;
    int is_integrated = 0;
    if (!make_current(session, NULL) || !CUDA(NULL, cudaMemGetInfo, &available, &total) ||
        !CUDA(NULL, cudaDeviceGetAttribute, &is_integrated, cudaDevAttrIntegrated, session->device))
        return 0;
    return (double)available * (is_integrated ? 0.9 : 1);
}

static bool fill(Session *session, const Buffer *buffer, uint8_t byte, GError **error) {
    return make_current(session, error) &&
           CUDA(error, cudaMemsetAsync, buffer->handle, byte, buffer->size, session->streams[0]);
}

static char *address(const Buffer *buffer, size_t offset) {
    return (char *)(buffer->host ? buffer->host : buffer->handle) + offset;
}

static bool enqueue_copy(Session *session, const Copy *copy, GError **error) {
    return make_current(session, error) &&
           CUDA(error, cudaMemcpyAsync, address(copy->to, copy->to_offset),
                address(copy->from, copy->from_offset), copy->bytes, cudaMemcpyDefault,
                session->streams[copy->queue]);
}

static Kernel *load(Session *session, const char *source, const char *name, Precision precision,
                    GError **error) {
    for (const CudaKernel *kernel = cuda_kernels; kernel->name; kernel++) {
        if (!g_str_equal(kernel->name, name))
            continue;
        // Asking about a kernel loads it now rather than at its first launch.
        struct cudaFuncAttributes attributes;
        const void *function = kernel->functions[precision];
        return make_current(session, error) &&
                       CUDA(error, cudaFuncGetAttributes, &attributes, function)
                   ? (Kernel *)function
                   : NULL;
    }
    FAIL(error, ERROR_FAILED, "%s.kernel has no kernel %s", source, name);
    return NULL;
}

static bool enqueue_launch(Session *session, const Launch *launch, GError **error) {
    if (launch->groups > INT32_MAX)
        return FAIL(error, ERROR_UNSUPPORTED, "%zu blocks are too many for CUDA", launch->groups);
    void *arguments[MAX_KERNEL_ARGUMENTS];
    for (int i = 0; i < MAX_KERNEL_ARGUMENTS; i++) {
        const Argument *argument = &launch->arguments[i];
        arguments[i] = (void *)(argument->buffer ? &argument->buffer->handle : argument->value);
    }
    const dim3 grid = {(unsigned)launch->groups, 1, 1},
               block = {ITEMS_IN_GROUP(launch->is_wide), 1, 1};
    return make_current(session, error) &&
           CUDA(error, cudaLaunchKernel, launch->kernel, grid, block, arguments, 0,
                session->streams[launch->queue]);
}

static bool wait_for_queue(Session *session, int queue, GError **error) {
    return CUDA(error, cudaStreamSynchronize, session->streams[queue]);
}

static bool finish(Session *session, GError **error) {
    return make_current(session, error) &&
           cuda_succeeded(cudaDeviceSynchronize(), "cudaDeviceSynchronize", error);
}

static bool start_timer(Session *session, int queues, GError **error) {
    if (!make_current(session, error) ||
        !CUDA(error, cudaEventRecord, session->start, session->streams[0]))
        return false;
    for (int queue = 1; queue < queues; queue++)
        if (!CUDA(error, cudaStreamWaitEvent, session->streams[queue], session->start, 0))
            return false;
    return true;
}

static bool stop_timer(Session *session, int queues, double *seconds, GError **error) {
    for (int queue = 0; queue < queues; queue++)
        if (!CUDA(error, cudaEventRecord, session->ends[queue], session->streams[queue]))
            return false;
    for (int queue = 0; queue < queues; queue++) {
        float milliseconds = 0;
        if (!CUDA(error, cudaEventSynchronize, session->ends[queue]) ||
            !CUDA(error, cudaEventElapsedTime, &milliseconds, session->start, session->ends[queue]))
            return false;
        seconds[queue] = (double)milliseconds / 1e3;
    }
    return true;
}

static void *first_stream(Session *session) {
    return session->streams[0];
}

static void *device_address(Session *session G_GNUC_UNUSED, const Buffer *buffer) {
    return buffer->handle;
}

const Backend *worker_backend(void) {
    static const CudaHandles handles = {first_stream, device_address};
    static const FftLibrary *const fft_libraries[] = {&cufft_library, VKFFT_LIBRARY_IF_BUILT NULL};
    static const GemmLibrary *const gemm_libraries[] = {CUBLAS_LIBRARIES_IF_BUILT NULL};
    static const Backend backend = {
        .id = BACKEND_CUDA,
        .discover = cuda_discover,
        .open = open_session,
        .close = close_session,
        .allocate = cuda_allocate,
        .release = cuda_release,
        .fill = fill,
        .copy = enqueue_copy,
        .load = load,
        .launch = enqueue_launch,
        .wait = wait_for_queue,
        .finish = finish,
        .start_timer = start_timer,
        .stop_timer = stop_timer,
        .fft_libraries = fft_libraries,
        .gemm_libraries = gemm_libraries,
        .free_memory = free_memory,
        .connect = connect_peer,
        .graphs = &cuda_graphs,
        .cuda_handles = &handles,
    };
    return &backend;
}
