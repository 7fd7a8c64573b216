#include "backends/cuda/session.h"

#include <cufft.h>

struct FftPlan {
    Session *session;
    cufftHandle handle;
    FftProblem problem;
    Buffer workspace;
};

static bool cufft_succeeded(cufftResult result, const char *call, GError **error) {
    switch (result) {
    case CUFFT_SUCCESS:
        return true;
    case CUFFT_ALLOC_FAILED:
        return FAIL(error, ERROR_NO_MEMORY, "%s: the plan does not fit in memory", call);
    case CUFFT_INVALID_SIZE:
    case CUFFT_NOT_SUPPORTED:
        return FAIL(error, ERROR_UNSUPPORTED, "%s: cuFFT cannot do this size", call);
    default:
        return FAIL(error, ERROR_FAILED, "%s: cuFFT error %d", call, (int)result);
    }
}

#define CUFFT(error, function, ...) cufft_succeeded(function(__VA_ARGS__), #function, error)

static void destroy(FftPlan *plan) {
    cufftDestroy(plan->handle);
    cuda_release(plan->session, &plan->workspace);
    g_free(plan);
}

// The workspace is asked for and allocated here: data that fit do not mean that the plan does.
static bool prepare(FftPlan *plan, GError **error) {
    static const cufftType types[2][PRECISION_COUNT] = {{CUFFT_C2C, CUFFT_Z2Z},
                                                        {CUFFT_R2C, CUFFT_D2Z}};
    const FftProblem *problem = &plan->problem;
    long long extents[MAX_DIMENSIONS];
    for (int axis = 0; axis < MAX_DIMENSIONS; axis++)
        extents[axis] = problem->shape.extent[axis];
    if (!CUFFT(error, cufftSetAutoAllocation, plan->handle, 0) ||
        !CUFFT(error, cufftMakePlanMany64, plan->handle, (int)problem->shape.dimensions, extents,
               NULL, 1, 0, NULL, 1, 0, types[problem->real_input][problem->precision],
               (long long)problem->batch, &plan->workspace.size))
        return false;
    if (plan->workspace.size > 0 && !cuda_allocate(plan->session, &plan->workspace, error)) {
        g_prefix_error(error, "for cuFFT's workspace, ");
        return false;
    }
    return (plan->workspace.size == 0 ||
            CUFFT(error, cufftSetWorkArea, plan->handle, plan->workspace.handle)) &&
           CUFFT(error, cufftSetStream, plan->handle, plan->session->streams[0]);
}

static FftPlan *make_plan(Session *session, const FftProblem *problem, GError **error) {
    cufftHandle handle = 0;
    if (!CUFFT(error, cufftCreate, &handle))
        return NULL;
    FftPlan *plan = g_new(FftPlan, 1);
    *plan = (FftPlan){session, handle, *problem, {.kind = MEMORY_DEVICE}};
    if (!prepare(plan, error))
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(FftPlan *plan, FftDirection way, GError **error) {
    void *out = plan->problem.output->handle,
         *in = way == FFT_INVERSE ? out : plan->problem.input->handle;
    const bool wide = plan->problem.precision == FP64;
    const int direction = way == FFT_INVERSE ? CUFFT_INVERSE : CUFFT_FORWARD;
    if (plan->problem.real_input)
        return wide ? CUFFT(error, cufftExecD2Z, plan->handle, in, out)
                    : CUFFT(error, cufftExecR2C, plan->handle, in, out);
    return wide ? CUFFT(error, cufftExecZ2Z, plan->handle, in, out, direction)
                : CUFFT(error, cufftExecC2C, plan->handle, in, out, direction);
}

const FftLibrary cufft_library = {"cufft", make_plan, run, destroy};
