#include "backends/opencl/clblast.h"
#include "backends/opencl/session.h"
#include "backends/vkfft/vkfft.h"

static void close_session(Session *session) {
    opencl_close_programs(session);
    g_clear_pointer(&session->start, clReleaseEvent);
    for (int queue = 0; queue < MAX_QUEUES; queue++)
        g_clear_pointer(&session->queues[queue], clReleaseCommandQueue);
    g_clear_pointer(&session->context, clReleaseContext);
    clReleaseDevice(session->device); // which does nothing to a whole one
    g_free(session);
}

static bool connect_session(Session *session, GError **error) {
    if (!OPENCL(error, clGetDeviceInfo, session->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                &session->platform, NULL))
        return false;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)session->platform, 0};
    cl_int status = CL_SUCCESS;
    session->context = clCreateContext(properties, 1, &session->device, NULL, NULL, &status);
    if (!opencl_succeeded(status, "clCreateContext", error))
        return false;
    for (int queue = 0; queue < MAX_QUEUES && status == CL_SUCCESS; queue++)
        session->queues[queue] = clCreateCommandQueue(session->context, session->device,
                                                      CL_QUEUE_PROFILING_ENABLE, &status);
    return opencl_succeeded(status, "clCreateCommandQueue", error);
}

static bool confine(Session *session, int units, GError **error) {
    const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, units,
                                                   CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    return clCreateSubDevices(session->device, counts, 1, &session->device, NULL) == CL_SUCCESS ||
           FAIL(error, ERROR_UNSUPPORTED,
                "sm_share needs sub-devices, which this OpenCL driver does not make");
}

// NOLINTNEXTLINE(readability-non-const-parameter): another back end changes it
static Session *open_session(int position, int *units, GError **error) {
    g_autoptr(GArray) devices = opencl_devices(error);
    if (!devices)
        return NULL;
    Session *session = g_new0(Session, 1);
    session->device = g_array_index(devices, cl_device_id, position);
    opencl_open_programs(session);
    if ((*units && !confine(session, *units, error)) || !connect_session(session, error))
        g_clear_pointer(&session, close_session);
    return session;
}

static bool flush(Session *session, int queue, GError **error) {
    return OPENCL(error, clFlush, session->queues[queue]);
}

static bool wait_for_queue(Session *session, int queue, GError **error) {
    return OPENCL(error, clFinish, session->queues[queue]);
}

static bool finish(Session *session, GError **error) {
    for (int queue = 0; queue < MAX_QUEUES; queue++)
        if (!wait_for_queue(session, queue, error))
            return false;
    return true;
}

static bool start_timer(Session *session, int queues, GError **error) {
    g_clear_pointer(&session->start, clReleaseEvent);
    if (!OPENCL(error, clEnqueueMarkerWithWaitList, session->queues[0], 0, NULL, &session->start) ||
        !flush(session, 0, error))
        return false;
    for (int queue = 1; queue < queues; queue++)
        if (!OPENCL(error, clEnqueueBarrierWithWaitList, session->queues[queue], 1, &session->start,
                    NULL))
            return false;
    return true;
}

static bool time_of(cl_event event, cl_ulong *nanoseconds, GError **error) {
    return OPENCL(error, clWaitForEvents, 1, &event) &&
           OPENCL(error, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END,
                  sizeof *nanoseconds, nanoseconds, NULL);
}

static bool stop_timer(Session *session, int queues, double *seconds, GError **error) {
    cl_event ends[MAX_QUEUES] = {0};
    bool ok = true;
    for (int queue = 0; ok && queue < queues; queue++)
        ok = OPENCL(error, clEnqueueMarkerWithWaitList, session->queues[queue], 0, NULL,
                    &ends[queue]) &&
             flush(session, queue, error);
    for (int queue = 0; queue < queues; queue++) {
        cl_ulong start = 0, end = 0;
        ok = ok && time_of(ends[queue], &end, error) && time_of(session->start, &start, error);
        seconds[queue] = (double)(cl_long)(end - start) / 1e9;
        g_clear_pointer(&ends[queue], clReleaseEvent);
    }
    return ok;
}

const Backend *worker_backend(void) {
    static const FftLibrary *const fft_libraries[] = {VKFFT_LIBRARY_IF_BUILT NULL};
    static const GemmLibrary *const gemm_libraries[] = {CLBLAST_LIBRARY_IF_BUILT NULL};
    static const Backend backend = {
        .id = BACKEND_OPENCL,
        .discover = opencl_discover,
        .open = open_session,
        .close = close_session,
        .allocate = opencl_allocate,
        .release = opencl_release,
        .fill = opencl_fill,
        .copy = opencl_copy,
        .load = opencl_load,
        .launch = opencl_launch,
        .wait = wait_for_queue,
        .finish = finish,
        .start_timer = start_timer,
        .stop_timer = stop_timer,
        .fft_libraries = fft_libraries,
        .gemm_libraries = gemm_libraries,
        .flush = flush,
    };
    return &backend;
}
