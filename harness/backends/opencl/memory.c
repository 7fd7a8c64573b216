#include "backends/opencl/session.h"

#include <string.h>

// cl_nv_create_buffer. Without it, NVIDIA's driver moves a "host" buffer to the device as soon as
// a kernel uses it, and a copy over the link would seem faster than the link.
typedef cl_mem (*CreateBufferNv)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);
enum { NVIDIA_LOCATION_HOST = 1 };

static cl_mem create_buffer(const Session *session, const Buffer *buffer, cl_int *status) {
    if (buffer->kind == MEMORY_MAPPED &&
        opencl_has_extension(session->device, "cl_nv_create_buffer")) {
        const void *symbol =
            clGetExtensionFunctionAddressForPlatform(session->platform, "clCreateBufferNV");
        CreateBufferNv create = NULL;
        memcpy(&create, &symbol, sizeof create);
        *status = CL_INVALID_OPERATION;
        return create ? create(session->context, CL_MEM_READ_WRITE, NVIDIA_LOCATION_HOST,
                               buffer->size, NULL, status)
                      : NULL;
    }
    const cl_mem_flags location_flags = buffer->kind == MEMORY_DEVICE ? 0
                                        : buffer->host                ? CL_MEM_USE_HOST_PTR
                                                                      : CL_MEM_ALLOC_HOST_PTR;
    return clCreateBuffer(session->context, CL_MEM_READ_WRITE | location_flags, buffer->size,
                          buffer->host, status);
}

bool opencl_allocate(Session *session, Buffer *buffer, GError **error) {
    cl_int status = CL_SUCCESS;
    buffer->handle = create_buffer(session, buffer, &status);
    if (status == CL_INVALID_BUFFER_SIZE) {
        cl_ulong largest = 0;
        clGetDeviceInfo(session->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest,
                        NULL);
        return FAIL(error, ERROR_TOO_LARGE,
                    "needs a buffer of %s, and the device's largest under OpenCL is %s",
                    format_size((double)buffer->size).text, format_size((double)largest).text);
    }
    if (!opencl_succeeded(status, "clCreateBuffer", error))
        return false;
    if (buffer->kind != MEMORY_PINNED && buffer->kind != MEMORY_EXTERNAL_PINNED)
        return true;
    // OpenCL has no call for pinned memory: it is a host buffer that stays mapped.
    buffer->host =
        clEnqueueMapBuffer(session->queues[0], buffer->handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                           0, buffer->size, 0, NULL, NULL, &status);
    if (status != CL_SUCCESS)
        clReleaseMemObject(buffer->handle);
    return opencl_succeeded(status, "clEnqueueMapBuffer", error);
}

void opencl_release(Session *session, Buffer *buffer) {
    if (buffer->host) {
        clEnqueueUnmapMemObject(session->queues[0], buffer->handle, buffer->host, 0, NULL, NULL);
        clFinish(session->queues[0]);
    }
    clReleaseMemObject(buffer->handle);
}

// NVIDIA's driver hangs or faults when it fills tens of gigabytes, or at a large offset. So only
// the start is filled, and then copied over the rest.
bool opencl_fill(Session *session, const Buffer *buffer, uint8_t byte, GError **error) {
    enum { LARGEST_FILL = 1 << 26 };
    uint8_t pattern[16]; // drivers write a pattern at a time, so a wide one goes faster
    memset(pattern, byte, sizeof pattern);
    const size_t width = buffer->size < sizeof pattern ? 1 : sizeof pattern;
    size_t filled = MIN(buffer->size - buffer->size % width, LARGEST_FILL);
    bool ok = OPENCL(error, clEnqueueFillBuffer, session->queues[0], buffer->handle, pattern, width,
                     0, filled, 0, NULL, NULL);
    for (; ok && filled < buffer->size; filled *= 2)
        ok = OPENCL(error, clEnqueueCopyBuffer, session->queues[0], buffer->handle, buffer->handle,
                    0, filled, MIN(filled, buffer->size - filled), 0, NULL, NULL);
    return ok;
}

bool opencl_copy(Session *session, const Copy *copy, GError **error) {
    cl_command_queue queue = session->queues[copy->queue];
    if (copy->from->host)
        return OPENCL(error, clEnqueueWriteBuffer, queue, copy->to->handle, CL_FALSE,
                      copy->to_offset, copy->bytes,
                      (const char *)copy->from->host + copy->from_offset, 0, NULL, NULL);
    if (copy->to->host)
        return OPENCL(error, clEnqueueReadBuffer, queue, copy->from->handle, CL_FALSE,
                      copy->from_offset, copy->bytes, (char *)copy->to->host + copy->to_offset, 0,
                      NULL, NULL);
    return OPENCL(error, clEnqueueCopyBuffer, queue, copy->from->handle, copy->to->handle,
                  copy->from_offset, copy->to_offset, copy->bytes, 0, NULL, NULL);
}
