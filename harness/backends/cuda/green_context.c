// Confines a session to some of a GPU's multiprocessors with a green context, which changes no
// setting of the GPU.
#include "backends/cuda/session.h"

#include <cuda.h>

#if CUDA_VERSION >= 12040

#include "base/library.h"

#include <stdlib.h>

#define EACH_FUNCTION(X)                                                                           \
    X(cuDeviceGetDevResource)                                                                      \
    X(cuDevSmResourceSplitByCount)                                                                 \
    X(cuDevResourceGenerateDesc) X(cuGreenCtxCreate) X(cuCtxFromGreenCtx) X(cuCtxSetCurrent)

typedef struct {
    EACH_FUNCTION(FUNCTION_MEMBER)
} Driver;

// The driver rounds up to a multiple of up to 8, so asking for fewer may come nearer.
static CUdevResource nearest_part(const Driver *driver, const CUdevResource *whole, int wanted) {
    enum { COARSEST_GRAIN = 8 };
    CUdevResource best = {0};
    for (int asked = wanted; asked > MAX(wanted - COARSEST_GRAIN, 0); asked--) {
        CUdevResource part = {0};
        unsigned parts = 1;
        if (driver->cuDevSmResourceSplitByCount(&part, &parts, whole, NULL, 0, (unsigned)asked) ==
                CUDA_SUCCESS &&
            parts == 1 &&
            (!best.sm.smCount ||
             abs((int)part.sm.smCount - wanted) < abs((int)best.sm.smCount - wanted)))
            best = part;
    }
    return best;
}

bool cuda_confine(Session *session, int *units, GError **error) {
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    Driver driver;
#define BIND(name) BIND_MEMBER(library, &driver, name) &&
    if (!(EACH_FUNCTION(BIND) true))
        return FAIL(error, ERROR_UNAVAILABLE, "sm_share needs a driver for CUDA 12.4 or later");
    CUdevResource whole = {0}, part = {0};
    CUdevResourceDesc description = NULL;
    CUgreenCtx green = NULL;
    CUcontext context = NULL;
    if (driver.cuDeviceGetDevResource(session->device, &whole, CU_DEV_RESOURCE_TYPE_SM) ==
        CUDA_SUCCESS)
        part = nearest_part(&driver, &whole, *units);
    *units = (int)part.sm.smCount;
    session->is_confined = true;
    return (*units > 0 &&
            driver.cuDevResourceGenerateDesc(&description, &part, 1) == CUDA_SUCCESS &&
            driver.cuGreenCtxCreate(&green, description, session->device,
                                    CU_GREEN_CTX_DEFAULT_STREAM) == CUDA_SUCCESS &&
            driver.cuCtxFromGreenCtx(&context, green) == CUDA_SUCCESS &&
            driver.cuCtxSetCurrent(context) == CUDA_SUCCESS) ||
           FAIL(error, ERROR_UNSUPPORTED,
                "sm_share needs a green context, which the driver cannot create on this GPU");
}

#else

bool cuda_confine(Session *session G_GNUC_UNUSED, int *units G_GNUC_UNUSED, GError **error) {
    return FAIL(error, ERROR_UNAVAILABLE, "sm_share needs a gpuvet built with CUDA 12.4 or later");
}

#endif
