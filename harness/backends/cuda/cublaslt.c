// Matrix products through cuBLASLt, which offers several algorithms and names their units.
#include "backends/cuda/cublas.h"

#ifdef CUBLAS_VER_MAJOR

#include "base/library.h"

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
    CublasFormat format;
    cublasLtHandle_t handle;
    cublasLtMatmulDescOpaque_t operation;
    cublasLtMatrixLayoutOpaque_t a, b, c;
    cublasLtMatmulHeuristicResult_t algorithms[MAX_GEMM_ALGORITHMS];
    Buffer workspace;
};

static bool open_library(GemmPlan *plan, GError **error) {
    void *library = dlopen("libcublasLt.so." G_STRINGIFY(CUBLAS_VER_MAJOR), RTLD_LAZY);
#define BIND(name) BIND_MEMBER(library, plan, name) &&
    return (library && EACH_FUNCTION(BIND) true) ||
           FAIL(error, ERROR_UNAVAILABLE, "cuBLAS is not installed: %s", dlerror());
}

static bool describe_product(GemmPlan *plan, GError **error) {
    const Product *product = &plan->problem.product;
    const CublasFormat *format = &plan->format;
    const cublasOperation_t transposed = CUBLAS_OP_T;
    return CUBLAS(error, cublasLtMatmulDescInit_internal, &plan->operation, sizeof plan->operation,
                  format->arithmetic, format->sum) &&
           CUBLAS(error, cublasLtMatmulDescSetAttribute, &plan->operation,
                  CUBLASLT_MATMUL_DESC_TRANSA, &transposed, sizeof transposed) &&
#if CUDART_VERSION >= 11080
           CUBLAS(error, cublasLtMatmulDescSetAttribute, &plan->operation,
                  CUBLASLT_MATMUL_DESC_FAST_ACCUM, &(int8_t){product->has_fast_accumulation},
                  sizeof(int8_t)) &&
#endif
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->a, sizeof plan->a, format->input,
                  product->k, product->m, (int64_t)product->k) &&
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->b, sizeof plan->b, format->input,
                  product->k, product->n, (int64_t)product->k) &&
           CUBLAS(error, cublasLtMatrixLayoutInit_internal, &plan->c, sizeof plan->c,
                  format->output, product->m, product->n, (int64_t)product->m);
}

static const char *units_of(const GemmPlan *plan, int algorithm) {
    uint64_t flags = 0;
    plan->cublasLtMatmulAlgoCapGetAttribute(&plan->algorithms[algorithm].algo,
                                            CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS, &flags,
                                            sizeof flags, NULL);
    return flags & CUBLASLT_NUMERICAL_IMPL_FLAGS_TENSOR_OP_MASK ? "tensor cores"
           : flags & CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA          ? "ordinary cores"
                                                                : "not known";
}

static bool list_algorithms(GemmPlan *plan, GemmAlgorithms *algorithms, GError **error) {
    // Partial sums that were kept in 16 bits would lose digits.
    const uint32_t reduction = CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;
    cublasLtMatmulPreferenceOpaque_t preference;
    if (!CUBLAS(error, cublasLtMatmulPreferenceInit_internal, &preference, sizeof preference) ||
        !CUBLAS(error, cublasLtMatmulPreferenceSetAttribute, &preference,
                CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &plan->workspace.size,
                sizeof plan->workspace.size) ||
        !CUBLAS(error, cublasLtMatmulPreferenceSetAttribute, &preference,
                CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, &reduction, sizeof reduction) ||
        !CUBLAS(error, cublasLtMatmulAlgoGetHeuristic, plan->handle, &plan->operation, &plan->a,
                &plan->b, &plan->c, &plan->c, &preference, MAX_GEMM_ALGORITHMS, plan->algorithms,
                &algorithms->count))
        return false;
    for (int i = 0; i < algorithms->count; i++)
        algorithms->units[i] = units_of(plan, i);
    return algorithms->count > 0 || cublas_succeeded(CUBLAS_STATUS_NOT_SUPPORTED, "", error);
}

static void destroy(GemmPlan *plan) {
    if (plan->handle)
        plan->cublasLtDestroy(plan->handle);
    cuda_release(plan->session, &plan->workspace);
    g_free(plan);
}

static GemmPlan *make_plan(Session *session, const GemmProblem *problem, GemmAlgorithms *algorithms,
                           GError **error) {
    GemmPlan *plan = g_new(GemmPlan, 1);
    *plan = (GemmPlan){
        .session = session, .problem = *problem, .workspace = {MEMORY_DEVICE, WORKSPACE_BYTES}};
    if (!cublas_format(problem->product.precision, &plan->format, error) ||
        !open_library(plan, error) || !cuda_allocate(session, &plan->workspace, error) ||
        !CUBLAS(error, cublasLtCreate, &plan->handle) || !describe_product(plan, error) ||
        !list_algorithms(plan, algorithms, error))
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(GemmPlan *plan, int algorithm, GError **error) {
    const GemmProblem *problem = &plan->problem;
    return CUBLAS(error, cublasLtMatmul, plan->handle, &plan->operation, plan->format.one,
                  problem->a->handle, &plan->a, problem->b->handle, &plan->b, plan->format.zero,
                  problem->c->handle, &plan->c, problem->c->handle, &plan->c,
                  &plan->algorithms[algorithm].algo, plan->workspace.handle, plan->workspace.size,
                  plan->session->streams[0]);
}

const GemmLibrary cublaslt_library = {"cublaslt", make_plan, run, destroy};

#endif
