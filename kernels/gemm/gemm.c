// A product of random matrices. Their rows and columns repeat, so the host works out a small table
// that holds every element of the answer.
#include "api/benchmark.h"
#include "base/clock.h"
#include "gemm/numbers.h"
#include "gemm/search.h"
#include "pattern/pattern.h"

#include <math.h>

enum { ACCUMULATION, LIBRARY, PRECISION, SHAPE };
enum { FULL, FAST };
enum { AUTO, CUBLAS, CUBLASLT, CLBLAST };

static const char *const library_names[] = {"auto", "cublas", "cublaslt", "clblast", NULL};

static const Param gemm_params[] = {
    [ACCUMULATION] = {"accumulation", PARAM_CHOICE, .omitted_at_default = true,
                      .default_value = "full", CHOICES("full", "fast"),
                      .help = "For fp8: fast keeps fewer digits of each sum than FP32 has"},
    [LIBRARY] = {"library", PARAM_CHOICE, .excluded_from_key = true, .omitted_at_default = true,
                 .default_value = "auto", .choices = library_names,
                 .help = "auto is cublaslt under CUDA, and clblast under OpenCL"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp32",
                   .choices = gemm_precision_names,
                   .help = "The type of the inputs; all but fp64 and fp32 need CUDA"},
    [SHAPE] = {"shape", PARAM_SHAPE, .default_value = "4096x4096x4096",
               .help = "MxNxK, or one extent for all three"},
    {0},
};

enum { LARGEST_EXTENT = 1 << 20, FP8_ALIGNMENT = 16 };

typedef struct {
    Product product;
    Precision precision; // of the table, and of the check
    const GemmLibrary *library;
    GemmPlan *plan;
    int algorithm;
    Buffer *output, *table, *matches;
    double largest; // element of the product
} Gemm;

static Product product_of(const Value *params) {
    const Shape *shape = &params[SHAPE].shape;
    const uint32_t last = shape->dimensions - 1;
    return (Product){shape->extent[0], shape->extent[MIN(1, last)], shape->extent[last],
                     (GemmPrecision)params[PRECISION].whole, params[ACCUMULATION].whole == FAST};
}

static size_t input_bytes(const Product *product) {
    return number_layouts[gemm_formats[product->precision].input].bytes;
}

static size_t output_bytes(const Product *product) {
    return number_layouts[gemm_formats[product->precision].output].bytes;
}

static bool check(const Value *params, GError **error) {
    const Product product = product_of(params);
    if (params[SHAPE].shape.dimensions == 2)
        return FAIL(error, ERROR_INPUT, "shape is MxNxK, or one extent for all three");
    if (product.has_fast_accumulation && product.precision != GEMM_FP8)
        return FAIL(error, ERROR_INPUT, "accumulation: fast is only for precision: fp8");
    return MAX(MAX(product.m, product.n), product.k) <= LARGEST_EXTENT ||
           FAIL(error, ERROR_INPUT, "an extent is at most %d", LARGEST_EXTENT);
}

// Under CUDA `auto` stays, since older databases have those cases without a library.
static void resolve(Value *params, const Target *target) {
    const Product product = product_of(params);
    params[SHAPE].shape =
        (Shape){3, {(uint32_t)product.m, (uint32_t)product.n, (uint32_t)product.k}};
    if (params[LIBRARY].whole == AUTO && target->backend == BACKEND_OPENCL)
        params[LIBRARY].whole = CLBLAST;
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const Product product = product_of(params);
    const double m = (double)product.m, n = (double)product.n, k = (double)product.k;
    const double bytes =
        (m + n) * k * (double)input_bytes(&product) + m * n * (double)output_bytes(&product);
    return (WorkModel){.amount = 2 * m * n * k,
                       .flops = 2 * m * n * k,
                       .memory_bytes = bytes,
                       .device_space = bytes,
                       .host_space =
                           2 * (GEMM_ROW_PERIOD + GEMM_COLUMN_PERIOD) * k * sizeof(double),
                       .precision = product.precision == GEMM_FP64 ? FP64 : FP32,
                       .matrix_units = gemm_formats[product.precision].units,
                       .is_matrix_product = true};
}

static bool can_run(const Product *product, uint64_t library, const BenchContext *bench,
                    GError **error) {
    // CLBlast takes one core of a CPU about a second for so many flops.
    const double most_flops_a_core = 0x1p31;
    const bool is_cuda = bench->backend->id == BACKEND_CUDA;
    if (is_cuda == (library == CLBLAST))
        return FAIL(error, ERROR_UNSUPPORTED, "%s runs only under %s", library_names[library],
                    is_cuda ? "OpenCL" : "CUDA");
    // CLBlast's FP16 products add up in FP16, which would be other work.
    if (!is_cuda && product->precision != GEMM_FP64 && product->precision != GEMM_FP32)
        return FAIL(error, ERROR_UNSUPPORTED, "%s needs CUDA; under OpenCL, gemm has fp32 and fp64",
                    gemm_precision_names[product->precision]);
    // An older card would quietly compute TF32 as FP32.
    const int first_architecture = gemm_formats[product->precision].first_nvidia_architecture;
    if (bench->device->nvidia_architecture < first_architecture)
        return FAIL(error, ERROR_UNSUPPORTED, "%s needs a card of sm_%d or later",
                    gemm_precision_names[product->precision], first_architecture / 10);
    if (product->precision == GEMM_FP8 && (product->m | product->k) % FP8_ALIGNMENT != 0)
        return FAIL(error, ERROR_UNSUPPORTED, "fp8 needs M and K to be multiples of %d",
                    FP8_ALIGNMENT);
    return !device_is_cpu(bench->device) ||
           2 * (double)(product->m * product->n * product->k) <=
               most_flops_a_core * bench->device->compute_units ||
           FAIL(error, ERROR_UNSUPPORTED,
                "a product this large would take a CPU too long; try shape: 512");
}

static bool find_library(Gemm *gemm, const BenchContext *bench, uint64_t asked, GError **error) {
    const uint64_t library = asked == AUTO ? CUBLASLT : asked;
    if (!can_run(&gemm->product, library, bench, error))
        return false;
    for (const GemmLibrary *const *built = bench->backend->gemm_libraries; *built; built++)
        if (g_str_equal((*built)->name, library_names[library]))
            gemm->library = *built;
    return gemm->library || FAIL(error, ERROR_UNAVAILABLE, "gpuvet was built without %s",
                                 library == CLBLAST ? "CLBlast (libclblast-dev)" : "cuBLAS");
}

// `values` gets the `period` vectors of length k that the matrix repeats.
static Buffer *make_matrix(BenchContext *bench, const Product *product, size_t vectors,
                           size_t period, double *values, GError **error) {
    const size_t width = input_bytes(product);
    Buffer *drawn = bench_allocate(bench, MEMORY_PAGEABLE, period * product->k * width, error);
    Random random = {period};
    for (size_t i = 0; drawn && i < period * product->k; i++)
        values[i] = gemm_draw(&random, gemm_formats[product->precision].input,
                              (char *)drawn->host + i * width);
    return drawn
               ? pattern_allocate(bench, MEMORY_DEVICE, vectors * product->k * width, drawn, error)
               : NULL;
}

static double dot(const double *a, const double *b, size_t length) {
    enum { CHAINS = 4 };
    double sums[CHAINS] = {0};
    size_t i = 0;
    for (; i + CHAINS <= length; i += CHAINS)
        for (size_t chain = 0; chain < CHAINS; chain++)
            sums[chain] += a[i + chain] * b[i + chain];
    for (; i < length; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static bool make_table(Gemm *gemm, BenchContext *bench, const double *rows, const double *columns,
                       GError **error) {
    const size_t k = gemm->product.k, count = (size_t)GEMM_ROW_PERIOD * GEMM_COLUMN_PERIOD;
    Buffer *table =
        bench_allocate(bench, MEMORY_PAGEABLE, count * real_size(gemm->precision), error);
    for (size_t i = 0; table && i < count; i++) {
        const double element =
            dot(rows + i % GEMM_ROW_PERIOD * k, columns + i / GEMM_ROW_PERIOD * k, k);
        real_set(table->host, gemm->precision, i, element);
        gemm->largest = fmax(gemm->largest, fabs(element));
    }
    return table &&
           (gemm->table = pattern_allocate(bench, MEMORY_DEVICE, table->size, table, error));
}

static bool make_plan(Gemm *gemm, BenchContext *bench, const GemmProblem *problem, GError **error) {
    const double start = clock_now();
    GemmAlgorithms algorithms = {0};
    if (!(gemm->plan = gemm->library->plan(bench->session, problem, &algorithms, error)) ||
        !gemm_find_fastest(bench, gemm->library, gemm->plan, algorithms.count, &gemm->algorithm,
                           error))
        return false;
    outcome_add_metric(bench->outcome, "plan_seconds", clock_now() - start, "s");
    outcome_add_metric(bench->outcome, "algorithms", algorithms.count, "count");
    outcome_add_metric(bench->outcome, "algorithm", gemm->algorithm + 1, "position");
    outcome_add_fact(bench->outcome, "library", gemm->library->name);
    outcome_add_fact(bench->outcome, "units", algorithms.units[gemm->algorithm]);
    return true;
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Gemm *gemm = state;
    gemm->product = product_of(params);
    const Product *product = &gemm->product;
    // FP32 would not hold every INT32.
    gemm->precision = gemm_formats[product->precision].sum == NUMBER_FP32 ? FP32 : FP64;
    if (!find_library(gemm, bench, params[LIBRARY].whole, error))
        return false;
    g_autofree double *rows = g_malloc0_n(GEMM_ROW_PERIOD * product->k, sizeof *rows);
    g_autofree double *columns = g_malloc0_n(GEMM_COLUMN_PERIOD * product->k, sizeof *columns);
    GemmProblem problem = {*product};
    return (problem.a = make_matrix(bench, product, product->m, GEMM_ROW_PERIOD, rows, error)) &&
           (problem.b =
                make_matrix(bench, product, product->n, GEMM_COLUMN_PERIOD, columns, error)) &&
           (problem.c = gemm->output = bench_allocate(
                bench, MEMORY_DEVICE, product->m * product->n * output_bytes(product), error)) &&
           (gemm->matches = bench_allocate(bench, MEMORY_DEVICE,
                                           product->n * real_size(gemm->precision), error)) &&
           make_table(gemm, bench, rows, columns, error) && make_plan(gemm, bench, &problem, error);
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return bench_poison(bench, ((const Gemm *)state)->output, error);
}

static bool enqueue(void *state, BenchContext *bench G_GNUC_UNUSED, GError **error) {
    const Gemm *gemm = state;
    return gemm->library->run(gemm->plan, gemm->algorithm, error);
}

// Checks every element of the output against the tolerance that `standard` would have.
static bool is_as_exact_as(const Product *standard, const Gemm *gemm, BenchContext *bench,
                           GError **error) {
    const float tolerance = (float)(gemm->largest * gemm_tolerance(standard));
    const NumberLayout *layout = &number_layouts[gemm_formats[gemm->product.precision].output];
    const uint32_t rows = (uint32_t)gemm->product.m, bytes = (uint32_t)layout->bytes;
    const Launch launch = {
        .kernel = bench_load(bench, "gemm", "gemm_count_matches", gemm->precision, error),
        .groups = gemm->product.n,
        .arguments = {{.buffer = gemm->matches},
                      {.buffer = gemm->output},
                      {.buffer = gemm->table},
                      VALUE_ARGUMENT(rows),
                      VALUE_ARGUMENT(bytes),
                      VALUE_ARGUMENT(layout->fraction_bits),
                      VALUE_ARGUMENT(tolerance)}};
    g_autofree void *matches = g_malloc(gemm->matches->size);
    if (!launch.kernel || !bench_poison(bench, gemm->matches, error) ||
        !bench_launch(bench, &launch, error) ||
        !bench_read(bench, gemm->matches, 0, gemm->matches->size, matches, error))
        return false;
    for (size_t column = 0; column < gemm->product.n; column++)
        if (real_get(matches, gemm->precision, column) != rows)
            return FAIL(error, ERROR_WRONG,
                        "in column %zu, %g elements are within %.3g of the product, and it should "
                        "be all %u",
                        column, real_get(matches, gemm->precision, column), (double)tolerance,
                        rows);
    return true;
}

// cuBLAS names the wrong units for TF32. But only tensor cores drop its inputs' last digits.
static bool verify(void *state, BenchContext *bench, GError **error) {
    const Gemm *gemm = state;
    Product in_fp32 = gemm->product;
    in_fp32.precision = GEMM_FP32;
    if (gemm->product.precision == GEMM_TF32)
        outcome_add_fact(bench->outcome, "units",
                         is_as_exact_as(&in_fp32, gemm, bench, NULL) ? "not known"
                                                                     : "tensor cores");
    return is_as_exact_as(&gemm->product, gemm, bench, error);
}

static void teardown(void *state) {
    const Gemm *gemm = state;
    if (gemm->plan)
        gemm->library->destroy(gemm->plan);
}

const Benchmark gemm_benchmark = {
    .name = "gemm",
    .version = 1,
    .summary = "Products of random matrices, through cuBLAS or CLBlast",
    .unit = "GFLOP/s",
    .unit_size = 1e9,
    .params = gemm_params,
    .check = check,
    .resolve = resolve,
    .work = work,
    .state_size = sizeof(Gemm),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
    .teardown = teardown,
};
