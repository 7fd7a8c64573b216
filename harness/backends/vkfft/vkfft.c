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
    VkFFTApplication application;
    VkFFTLaunchParams launch;
    int direction;
    Memory input, output;
    uint64_t input_size, output_size;
};

Label vkfft_version(void) {
    const int version = VkFFTGetVersion();
    Label label;
    FORMAT_TEXT(label.text, "VkFFT %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
    return label;
}

static bool succeeded(VkFFTResult result, GError **error) {
    switch (result) {
    case VKFFT_SUCCESS:
        return true;
    case VKFFT_ERROR_FAILED_TO_ALLOCATE:
        return FAIL(error, ERROR_UNSUPPORTED, "VkFFT's workspace does not fit in memory");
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

static FftPlan *make_plan(Session *session, const FftProblem *problem, GError **error) {
    g_autofree FftPlan *plan = g_new0(FftPlan, 1);
    plan->direction = problem->is_inverse ? INVERSE : FORWARD;
    plan->input = problem->input->handle;
    plan->input_size = problem->input->size;
    plan->output = problem->output->handle;
    plan->output_size = problem->output->size;

    const uint32_t dimensions = problem->shape.dimensions;
    VkFFTConfiguration configuration = {.FFTdim = dimensions,
                                        .numberBatches = problem->batch,
                                        .doublePrecision = problem->precision == FP64,
                                        .performR2C = problem->real_input,
                                        .makeForwardPlanOnly = !problem->is_inverse,
                                        .makeInversePlanOnly = problem->is_inverse,
                                        .buffer = &plan->output,
                                        .bufferSize = &plan->output_size};
    attach(session, &configuration, &plan->launch);
    // VkFFT counts axes from the contiguous one.
    for (uint32_t axis = 0; axis < dimensions; axis++)
        configuration.size[axis] = problem->shape.extent[dimensions - 1 - axis];
    if (problem->input != problem->output) {
        configuration.isInputFormatted = 1;
        configuration.inputBuffer = &plan->input;
        configuration.inputBufferSize = &plan->input_size;
        configuration.inputBufferStride[0] = configuration.size[0];
    }
    if (!succeeded(initializeVkFFT(&plan->application, configuration), error))
        return NULL;
    return g_steal_pointer(&plan);
}

static bool run(FftPlan *plan, GError **error) {
    return succeeded(VkFFTAppend(&plan->application, plan->direction, &plan->launch), error);
}

static void destroy(FftPlan *plan) {
    deleteVkFFT(&plan->application);
    g_free(plan);
}

const FftLibrary vkfft_library = {"vkfft", make_plan, run, destroy};
