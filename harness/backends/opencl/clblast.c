#include "backends/opencl/clblast.h"

#ifdef HAS_CLBLAST

#include "base/library.h"

#include <clblast_c.h>

// clang-format off
#define EACH_FUNCTION(X) \
    X(CLBlastSGemmTempBufferSize) \
    X(CLBlastDGemmTempBufferSize) \
    X(CLBlastSgemmWithTempBuffer) \
    X(CLBlastDgemmWithTempBuffer)
// clang-format on

struct GemmPlan {
    EACH_FUNCTION(FUNCTION_MEMBER)
    Session *session;
    GemmProblem problem;
    Buffer workspace; // without one, CLBlast would allocate its padded copies in every run
};

// CLBlast passes on OpenCL's own status codes, and numbers its own from -1000 down.
static bool succeeded(CLBlastStatusCode status, GError **error) {
    return status > -1000 ? opencl_succeeded(status, "CLBlast", error)
                          : FAIL(error, ERROR_FAILED, "CLBlast error %d", (int)status);
}

static bool open_library(GemmPlan *plan, GError **error) {
    void *library = dlopen("libclblast.so.1", RTLD_LAZY);
#define BIND(name) BIND_MEMBER(library, plan, name) &&
    return (library && EACH_FUNCTION(BIND) true) ||
           FAIL(error, ERROR_UNAVAILABLE, "CLBlast (libclblast1) is not installed: %s", dlerror());
}

static bool allocate_workspace(GemmPlan *plan, GError **error) {
    const Product *product = &plan->problem.product;
    const CLBlastStatusCode status =
        (product->precision == GEMM_FP64 ? plan->CLBlastDGemmTempBufferSize
                                         : plan->CLBlastSGemmTempBufferSize)(
            CLBlastLayoutColMajor, CLBlastTransposeYes, CLBlastTransposeNo, product->m, product->n,
            product->k, 0, product->k, 0, product->k, 0, product->m, &plan->session->queues[0],
            &plan->workspace.size);
    return succeeded(status, error) &&
           (plan->workspace.size == 0 || opencl_allocate(plan->session, &plan->workspace, error));
}

static void destroy(GemmPlan *plan) {
    if (plan->workspace.handle)
        opencl_release(plan->session, &plan->workspace);
    g_free(plan);
}

static GemmPlan *make_plan(Session *session, const GemmProblem *problem, GemmAlgorithms *algorithms,
                           GError **error) {
    *algorithms = (GemmAlgorithms){1, {"ordinary cores"}};
    GemmPlan *plan = g_new(GemmPlan, 1);
    *plan = (GemmPlan){.session = session, .problem = *problem, .workspace = {MEMORY_DEVICE}};
    if (!open_library(plan, error) || !allocate_workspace(plan, error))
        g_clear_pointer(&plan, destroy);
    return plan;
}

static bool run(GemmPlan *plan, int algorithm G_GNUC_UNUSED, GError **error) {
    const GemmProblem *problem = &plan->problem;
    const Product *product = &problem->product;
#define MULTIPLY(function)                                                                         \
    plan->function(CLBlastLayoutColMajor, CLBlastTransposeYes, CLBlastTransposeNo, product->m,     \
                   product->n, product->k, 1, problem->a->handle, 0, product->k,                   \
                   problem->b->handle, 0, product->k, 0, problem->c->handle, 0, product->m,        \
                   &plan->session->queues[0], NULL, plan->workspace.handle)
    return succeeded(product->precision == GEMM_FP64 ? MULTIPLY(CLBlastDgemmWithTempBuffer)
                                                     : MULTIPLY(CLBlastSgemmWithTempBuffer),
                     error);
}

const GemmLibrary clblast_library = {"clblast", make_plan, run, destroy};

#endif
