#include "fft/library.h"

#include "base/clock.h"
#include "base/text.h"

enum { AUTO, CUFFT };

const char *const fft_library_names[] = {"auto", "cufft", "vkfft", NULL};

bool fft_check_size(const Shape *shape, uint64_t batch, GError **error) {
    double bytes = (double)batch * 2 * sizeof(double);
    for (uint32_t axis = 0; axis < shape->dimensions; axis++) {
        if (shape->extent[axis] < 2)
            return FAIL(error, ERROR_INPUT, "an extent is at least 2; leave out those that are 1");
        bytes *= shape->extent[axis];
    }
    return bytes <= (double)LARGEST_WHOLE ||
           FAIL(error, ERROR_INPUT, "shape times batch is too large for any device");
}

double fft_passes(const Shape *shape) {
    enum { LONGEST_IN_ONE_PASS = 4096 };
    double passes = 0;
    for (uint32_t axis = 0; axis < shape->dimensions; axis++)
        for (uint64_t reach = 1; reach < shape->extent[axis]; reach *= LONGEST_IN_ONE_PASS)
            passes++;
    return passes;
}

void fft_resolve_library(Value *library, const Target *target) {
    if (library->whole == AUTO)
        library->whole = (uint64_t)MAX(name_index(fft_library_names, target->fft_library), 0);
}

const FftLibrary *fft_find_library(const Backend *backend, const Value *library, GError **error) {
    for (const FftLibrary *const *built = backend->fft_libraries; *built; built++)
        if (g_str_equal((*built)->name, fft_library_names[library->whole]))
            return *built;
    if (library->whole == CUFFT)
        FAIL(error, ERROR_UNSUPPORTED, "cuFFT runs only under CUDA");
    else
        FAIL(error, ERROR_UNAVAILABLE,
             "gpuvet was built without VkFFT (libvkfft-dev) for this back end");
    return NULL;
}

const FftLibrary *fft_default_library(const Backend *backend, GError **error) {
    return backend->fft_libraries[0] ? backend->fft_libraries[0]
                                     : fft_find_library(backend, &(Value){AUTO}, error);
}

FftPlan *fft_plan(BenchContext *bench, const FftLibrary *library, const FftProblem *problem,
                  GError **error) {
    const double start = clock_now();
    FftPlan *plan = library->plan(bench->session, problem, error);
    outcome_add_metric(bench->outcome, "plan_seconds", clock_now() - start, "s");
    return plan;
}
