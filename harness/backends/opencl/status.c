// Turns OpenCL's status codes into errors.
#include "backends/opencl/session.h"

bool opencl_succeeded(cl_int status, const char *call, GError **error) {
    switch (status) {
    case CL_SUCCESS:
        return true;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return FAIL(error, ERROR_NO_MEMORY, "%s: the device is out of memory", call);
    case CL_DEVICE_NOT_AVAILABLE:
        return FAIL(error, ERROR_SETUP, "%s: the device is busy or unavailable", call);
    case CL_OUT_OF_HOST_MEMORY:
        return FAIL(error, ERROR_SETUP, "%s: the driver is out of host memory", call);
    case CL_OUT_OF_RESOURCES: // also what NVIDIA's driver says after a fault in a kernel
        return FAIL(error, ERROR_FAILED, "%s: out of resources, or the device faulted", call);
    default:
        return FAIL(error, ERROR_FAILED, "%s: OpenCL error %d", call, status);
    }
}
