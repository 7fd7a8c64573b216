#include "backends/vkfft/vkfft.h"

#include "base/text.h"

#define FOR_CUDA (VKFFT_BACKEND == 1)

#if FOR_CUDA
#include "backends/cuda/session.h"
typedef void *Memory;
#else
#include "backends/opencl/session.h"
typedef cl_mem Memory;
#endif

#include <vkFFT.h>

enum { FORWARD = -1, INVERSE = 1 };

// VkFFT keeps pointers to all of this.
struct FftPlan {
    VkFFTApplication applications[2]; // by direction; those up to `count` are made
    int count;
    VkFFTLaunchParams launch;
    Memory input, output;
    uint64_t input_size, output_size;
};

ShortString vkfft_version(void) {
    const int version = VkFFTGetVersion();
    ShortString label;
    FORMAT_TEXT(label.text, "VkFFT %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
    return label;
}

static bool succeeded(VkFFTResult result, GError **error) {
    switch (result) {
    case VKFFT_SUCCESS:
        return true;
    case VKFFT_ERROR_FAILED_TO_ALLOCATE:
        return FAIL(error, ERROR_NO_MEMORY, "VkFFT's workspace does not fit in memory");
    case VKFFT_ERROR_UNSUPPORTED_RADIX:
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH:
    case VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2C:
        return FAIL(error, ERROR_UNSUPPORTED, "%s cannot do this size", vkfft_version().text);
    default:
        return FAIL(error, ERROR_FAILED, "VkFFT error %d", (int)result);
    }
}

static void attach(Session *session, VkFFTConfiguration *configuration,
                   VkFFTLaunchParams *launch G_GNUC_UNUSED) {
    configuration->device = &session->device;
#if FOR_CUDA
    configuration->stream = &session->streams[0];
    configuration->num_streams = 1;
#else
    configuration->context = &session->context;
    launch->commandQueue = &session->queues[0];
#endif
}

static void destroy(FftPlan *plan) {
    while (plan->count > 0)
        deleteVkFFT(&plan->applications[--plan->count]);
    g_free(plan);
}

static bool add_direction(FftPlan *plan, Session *session, const FftProblem *problem,
                          FftDirection direction, GError **error) {
    const uint32_t dimensions = problem->shape.dimensions;
    VkFFTConfiguration configuration = {.FFTdim = dimensions,
                                        .numberBatches = problem->batch,
                                        .doublePrecision = problem->precision == FP64,
                                        .performR2C = problem->real_input,
                                        .makeForwardPlanOnly = direction == FFT_FORWARD,
                                        .makeInversePlanOnly = direction == FFT_INVERSE,
                                        .buffer = &plan->output,
                                        .bufferSize = &plan->output_size};
    attach(session, &configuration, &plan->launch);
    // VkFFT counts axes from the contiguous one.
    for (uint32_t axis = 0; axis < dimensions; axis++)
        configuration.size[axis] = problem->shape.extent[dimensions - 1 - axis];
    if (direction == FFT_FORWARD && problem->input != problem->output) {
        configuration.isInputFormatted = 1;
        configuration.inputBuffer = &plan->input;
        configuration.inputBufferSize = &plan->input_size;
        configuration.inputBufferStride[0] = configuration.size[0];
    }
    if (!succeeded(initializeVkFFT(&plan->applications[direction], configuration), error))
        return false;
    plan->count++;
    return true;
}

static FftPlan *make_plan(Session *session, const FftProblem *problem, GError **error) {
    FftPlan *plan = g_new0(FftPlan, 1);
    plan->input = problem->input->handle;
    plan->input_size = problem->input->size;
    plan->output = problem->output->handle;
    plan->output_size = problem->output->size;
    if (!add_direction(plan, session, problem, FFT_FORWARD, error) ||
        (problem->with_inverse && !add_direction(plan, session, problem, FFT_INVERSE, error)))
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(FftPlan *plan, FftDirection direction, GError **error) {
    return succeeded(VkFFTAppend(&plan->applications[direction],
                                 direction == FFT_FORWARD ? FORWARD : INVERSE, &plan->launch),
                     error);
}

const FftLibrary vkfft_library = {"vkfft", make_plan, run, destroy};
