// Matrix products through cublasGemmEx(), as most programs call cuBLAS: the library chooses the
// algorithm.
#include "backends/cuda/cublas.h"

#ifdef CUBLAS_VER_MAJOR

#include "base/library.h"

// clang-format off
#define EACH_FUNCTION(X) \
    X(cublasCreate_v2) \
    X(cublasDestroy_v2) \
    X(cublasSetStream_v2) \
    X(cublasSetMathMode) \
    X(cublasGemmEx)
// clang-format on

struct GemmPlan {
    EACH_FUNCTION(FUNCTION_MEMBER)
    GemmProblem problem;
    CublasFormat format;
    cublasHandle_t handle;
};

static bool open_library(GemmPlan *plan, GError **error) {
    void *library = dlopen("libcublas.so." G_STRINGIFY(CUBLAS_VER_MAJOR), RTLD_LAZY);
#define BIND(name) BIND_MEMBER(library, plan, name) &&
    return (library && EACH_FUNCTION(BIND) true) ||
           FAIL(error, ERROR_UNAVAILABLE, "cuBLAS is not installed: %s", dlerror());
}

static void destroy(GemmPlan *plan) {
    if (plan->handle)
        plan->cublasDestroy_v2(plan->handle);
    g_free(plan);
}

static GemmPlan *make_plan(Session *session, const GemmProblem *problem, GemmAlgorithms *algorithms,
                           GError **error) {
    if (problem->product.precision == GEMM_FP8) {
        FAIL(error, ERROR_UNSUPPORTED, "fp8 needs library: cublaslt");
        return NULL;
    }
    *algorithms = (GemmAlgorithms){1, {"not known"}};
    GemmPlan *plan = g_new(GemmPlan, 1);
    *plan = (GemmPlan){.problem = *problem};
    if (!cublas_format(problem->product.precision, &plan->format, error) ||
        !open_library(plan, error) || !CUBLAS(error, cublasCreate_v2, &plan->handle) ||
        !CUBLAS(error, cublasSetStream_v2, plan->handle, session->streams[0]) ||
        !CUBLAS(error, cublasSetMathMode, plan->handle,
                CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION))
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(GemmPlan *plan, int algorithm G_GNUC_UNUSED, GError **error) {
    const GemmProblem *problem = &plan->problem;
    const CublasFormat *format = &plan->format;
    const int m = (int)problem->product.m, n = (int)problem->product.n, k = (int)problem->product.k;
    return CUBLAS(error, cublasGemmEx, plan->handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, format->one,
                  problem->a->handle, format->input, k, problem->b->handle, format->input, k,
                  format->zero, problem->c->handle, format->output, m, format->arithmetic,
                  CUBLAS_GEMM_DEFAULT);
}

const GemmLibrary cublas_library = {"cublas", make_plan, run, destroy};

#endif
