// cuBLAS is opened only when it is needed: it is large, and an install may lack it. Its Lt
// interface is the one that says which units a product runs on.
#include "backends/cuda/session.h"

#if __has_include(<cublasLt.h>)

#include "base/library.h"

#include <cublasLt.h>

// clang-format off
#define EACH_FUNCTION(X) \
    X(cublasLtCreate) \
    X(cublasLtDestroy) \
    X(cublasLtMatmulDescInit_internal) \
    X(cublasLtMatmulDescSetAttribute) \
    X(cublasLtMatrixLayoutInit_internal) \
    X(cublasLtMatmulPreferenceInit_internal) \
    X(cublasLtMatmulPreferenceSetAttribute) \
    X(cublasLtMatmulAlgoGetHeuristic) \
    X(cublasLtMatmulAlgoCapGetAttribute) \
    X(cublasLtMatmul)
// clang-format on

enum { WORKSPACE_BYTES = 32 << 20 }; // as NVIDIA advises for its largest cards

struct GemmPlan {
    EACH_FUNCTION(FUNCTION_MEMBER)
    Session *session;
    GemmProblem problem;
    cublasLtHandle_t handle;
    cublasLtMatmulDescOpaque_t operation;
    cublasLtMatrixLayoutOpaque_t a, b, c;
    cublasLtMatmulHeuristicResult_t best;
    Buffer workspace;
};

static bool succeeded(cublasStatus_t status, const char *call, GError **error) {
    if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "cuBLAS cannot do this precision and shape on this card");
    return status == CUBLAS_STATUS_SUCCESS ||
           FAIL(error, ERROR_FAILED, "%s: cuBLAS error %d", call, (int)status);
}

#define CUBLAS(error, function, ...) succeeded(plan->function(__VA_ARGS__), #function, error)

static bool open_library(GemmPlan *plan, GError **error) {
    void *library = dlopen("libcublasLt.so." G_STRINGIFY(CUBLAS_VER_MAJOR), RTLD_LAZY);
#define BIND(name) BIND_MEMBER(library, plan, name) &&
    return (library && EACH_FUNCTION(BIND) true) ||
           FAIL(error, ERROR_UNAVAILABLE, "cuBLAS is not installed: %s", dlerror());
}

static bool choose_algorithm(GemmPlan *plan, GError **error) {
    static const cudaDataType_t types[] = {CUDA_R_64F, CUDA_R_32F, CUDA_R_32F, CUDA_R_16BF,
                                           CUDA_R_16F};
    static const cublasComputeType_t arithmetic[] = {CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32F,
                                                     CUBLAS_COMPUTE_32F_FAST_TF32,
                                                     CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F};
    const GemmShape shape = plan->problem.shape;
    const cudaDataType_t type = types[shape.format];
    const cublasOperation_t transposed = CUBLAS_OP_T;
    // Partial sums that were kept in 16 bits would lose digits.
    const uint32_t reduction = CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;
    cublasLtMatmulPreferenceOpaque_t preference;
    int found = 0;
    return CUBLAS(error, cublasLtMatmulDescInit_internal, &plan->operation, sizeof plan->operation,
                  arithmetic[shape.format], shape.format == GEMM_FP64 ? CUDA_R_64F : CUDA_R_32F) &&
           CUBLAS(error, cublasLtMatmulDescSetAttribute, &plan->operation,
                  CUBLASLT_MATMUL_DESC_TRANSA, &transposed, sizeof transposed) &&
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->a, sizeof plan->a, type, shape.k,
                  shape.m, (int64_t)shape.k) &&
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->b, sizeof plan->b, type, shape.k,
                  shape.n, (int64_t)shape.k) &&
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->c, sizeof plan->c, type, shape.m,
                  shape.n, (int64_t)shape.m) &&
           CUBLAS(error, cublasLtMatmulPreferenceInit_internal, &preference, sizeof preference) &&
           CUBLAS(error, cublasLtMatmulPreferenceSetAttribute, &preference,
                  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &plan->workspace.size,
                  sizeof plan->workspace.size) &&
           CUBLAS(error, cublasLtMatmulPreferenceSetAttribute, &preference,
                  CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, &reduction, sizeof reduction) &&
           CUBLAS(error, cublasLtMatmulAlgoGetHeuristic, plan->handle, &plan->operation, &plan->a,
                  &plan->b, &plan->c, &plan->c, &preference, 1, &plan->best, &found) &&
           (found > 0 || succeeded(CUBLAS_STATUS_NOT_SUPPORTED, "", error));
}

static const char *units_of(const GemmPlan *plan) {
    uint64_t flags = 0;
    plan->cublasLtMatmulAlgoCapGetAttribute(
        &plan->best.algo, CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS, &flags, sizeof flags, NULL);
    return flags & CUBLASLT_NUMERICAL_IMPL_FLAGS_TENSOR_OP_MASK ? "tensor cores"
           : flags & CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA          ? "ordinary cores"
                                                                : "not known";
}

static void destroy(GemmPlan *plan) {
    if (plan->handle)
        plan->cublasLtDestroy(plan->handle);
    cuda_release(plan->session, &plan->workspace);
    g_free(plan);
}

// An older card would quietly compute TF32 as FP32.
static bool has_format(const Session *session, GemmFormat format, GError **error) {
    int major = 0;
    return CUDA(error, cudaDeviceGetAttribute, &major, cudaDevAttrComputeCapabilityMajor,
                session->device) &&
           (major >= 8 || (format != GEMM_TF32 && format != GEMM_BF16) ||
            FAIL(error, ERROR_UNSUPPORTED, "TF32 and BF16 need a card of sm_80 or later"));
}

static GemmPlan *make_plan(Session *session, const GemmProblem *problem, const char **units,
                           GError **error) {
    GemmPlan *plan = g_new(GemmPlan, 1);
    *plan = (GemmPlan){
        .session = session, .problem = *problem, .workspace = {MEMORY_DEVICE, WORKSPACE_BYTES}};
    if (has_format(session, problem->shape.format, error) && open_library(plan, error) &&
        cuda_allocate(session, &plan->workspace, error) &&
        CUBLAS(error, cublasLtCreate, &plan->handle) && choose_algorithm(plan, error))
        *units = units_of(plan);
    else
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(GemmPlan *plan, GError **error) {
    static const double wide[] = {1, 0};
    static const float narrow[] = {1, 0};
    const GemmProblem *problem = &plan->problem;
    const bool is_wide = problem->shape.format == GEMM_FP64;
    return CUBLAS(error, cublasLtMatmul, plan->handle, &plan->operation,
                  is_wide ? (const void *)wide : narrow, problem->a->handle, &plan->a,
                  problem->b->handle, &plan->b, is_wide ? (const void *)(wide + 1) : narrow + 1,
                  problem->c->handle, &plan->c, problem->c->handle, &plan->c, &plan->best.algo,
                  plan->workspace.handle, plan->workspace.size, plan->session->streams[0]);
}

const GemmLibrary cublas_library = {make_plan, run, destroy};

#else

static GemmPlan *refuse(Session *session G_GNUC_UNUSED, const GemmProblem *problem G_GNUC_UNUSED,
                        const char **units G_GNUC_UNUSED, GError **error) {
    FAIL(error, ERROR_UNAVAILABLE, "gpuvet was built with a CUDA toolkit that lacks cuBLAS");
    return NULL;
}

const GemmLibrary cublas_library = {.plan = refuse};

#endif
