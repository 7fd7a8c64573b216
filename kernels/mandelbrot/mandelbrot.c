// The Mandelbrot iteration, with its test for escape. The image repeats a tile that lies inside the
// set, so that every pixel takes every iteration, in any precision.
#include "api/benchmark.h"
#include "pattern/pattern.h"

#include <math.h>

enum { ITERATIONS, PRECISION, SHAPE };
enum { EMULATED = PRECISION_COUNT };

static const Param mandelbrot_params[] = {
    [ITERATIONS] = {"iterations", PARAM_COUNT, .default_value = "256",
                    .help = "Iterations for each pixel"},
    [PRECISION] = {"precision", PARAM_CHOICE, .default_value = "fp32",
                   CHOICES("fp32", "fp64", "fp64_emulated"),
                   .help = "fp64_emulated uses pairs of floats, for about 14 digits"},
    [SHAPE] = {"shape", PARAM_SHAPE, .default_value = "1024x1024", .help = "The image, in pixels"},
    {0},
};

enum {
    REALS_PER_PIXEL = 4,
    MOST_ITERATIONS = 1 << 24, // which a float can count
    SETTLED_AFTER = 1000,      // by then, every orbit of the tile is at its fixed point
};

typedef struct {
    Precision precision;
    bool is_emulated;
    uint64_t pixels;
    uint32_t iterations;
    Launch launch;
    double ends[MANDELBROT_TILE][2];
} Mandelbrot;

static Precision precision_of(const Value *params) {
    return params[PRECISION].whole == FP64 ? FP64 : FP32;
}

static bool check(const Value *params, GError **error) {
    if (shape_points(&params[SHAPE].shape) > (double)LARGEST_WHOLE)
        return FAIL(error, ERROR_INPUT, "shape is too large for any device");
    return params[ITERATIONS].whole <= MOST_ITERATIONS ||
           FAIL(error, ERROR_INPUT, "iterations is at most %d", MOST_ITERATIONS);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const double pixels = shape_points(&params[SHAPE].shape);
    const double flops_a_step = params[PRECISION].whole == EMULATED ? 72 : 10;
    const double size = pixels * REALS_PER_PIXEL * (double)real_size(precision_of(params));
    return (WorkModel){.amount = pixels,
                       .flops = pixels * (double)params[ITERATIONS].whole * flops_a_step,
                       .memory_bytes = size,
                       .device_space = size,
                       .precision = precision_of(params)};
}

static void follow_orbits(Mandelbrot *image) {
    for (uint32_t pixel = 0; pixel < MANDELBROT_TILE; pixel++) {
        long double x = 0, y = 0;
        for (uint32_t step = 0; step < MIN(image->iterations, SETTLED_AFTER); step++) {
            const long double next_x = x * x - y * y + MANDELBROT_X(pixel);
            y = 2 * x * y + MANDELBROT_Y(pixel);
            x = next_x;
        }
        image->ends[pixel][0] = (double)x;
        image->ends[pixel][1] = (double)y;
    }
}

static bool setup(void *state, BenchContext *bench, const Value *params, GError **error) {
    Mandelbrot *image = state;
    image->precision = precision_of(params);
    image->is_emulated = params[PRECISION].whole == EMULATED;
    image->pixels = (uint64_t)shape_points(&params[SHAPE].shape);
    image->iterations = (uint32_t)params[ITERATIONS].whole;
    follow_orbits(image);
    Launch *launch = &image->launch;
    *launch = (Launch){
        .groups = divide_up(image->pixels, GROUP_SIZE),
        .arguments = {{0}, VALUE_ARGUMENT(image->pixels), VALUE_ARGUMENT(image->iterations)}};
    return (launch->kernel =
                bench_load(bench, "mandelbrot",
                           image->is_emulated ? "mandelbrot_emulated" : "mandelbrot_plain",
                           image->precision, error)) &&
           (launch->arguments[0].buffer = bench_allocate(
                bench, MEMORY_DEVICE, image->pixels * REALS_PER_PIXEL * real_size(image->precision),
                error));
}

static bool reset(void *state, BenchContext *bench, GError **error) {
    return bench_poison(bench, ((const Mandelbrot *)state)->launch.arguments[0].buffer, error);
}

static bool enqueue(void *state, BenchContext *bench, GError **error) {
    return bench_launch(bench, &((const Mandelbrot *)state)->launch, error);
}

// The orbits contract, so their rounding errors do not add up. The emulation's must be those of 46
// bits, which is 100,000 times less than floats alone would leave.
static bool check_pixel(const Mandelbrot *image, const void *tile, size_t pixel, GError **error) {
    enum { ROUNDINGS = 32 };
    const double x = image->ends[pixel][0], y = image->ends[pixel][1];
    const double plain = ROUNDINGS * real_epsilon(image->precision);
    double found[REALS_PER_PIXEL];
    for (size_t i = 0; i < REALS_PER_PIXEL; i++)
        found[i] = real_get(tile, image->precision, REALS_PER_PIXEL * pixel + i);
    const double expected[] = {x, image->is_emulated ? x : x + y, y, image->iterations};
    const double tolerances[] = {plain, image->is_emulated ? ROUNDINGS * 0x1p-46 : plain, plain, 0};
    found[1] += image->is_emulated ? found[0] : 0;
    for (size_t i = 0; i < REALS_PER_PIXEL; i++)
        if (!(fabs(found[i] - expected[i]) <= tolerances[i]))
            return FAIL(
                error, ERROR_WRONG, "figure %zu of pixel %zu is %.17g, and should be %.17g%s", i,
                pixel, found[i], expected[i],
                image->is_emulated && i == 1 ? ": the emulation lacks its extra digits" : "");
    return true;
}

static bool verify(void *state, BenchContext *bench, GError **error) {
    const Mandelbrot *image = state;
    const Buffer *output = image->launch.arguments[0].buffer;
    const size_t pixels = MIN(image->pixels, MANDELBROT_TILE),
                 size = pixels * REALS_PER_PIXEL * real_size(image->precision);
    g_autofree void *tile = g_malloc(size);
    if (!bench_read(bench, output, 0, size, tile, error))
        return false;
    for (size_t pixel = 0; pixel < pixels; pixel++)
        if (!check_pixel(image, tile, pixel, error))
            return false;
    return pattern_check_repeats(bench, output, image->precision, pixels * REALS_PER_PIXEL, 0,
                                 error);
}

const Benchmark mandelbrot_benchmark = {
    .name = "mandelbrot",
    .version = 1,
    .summary = "The Mandelbrot iteration in float, double and emulated double",
    .unit = "Mpixel/s",
    .unit_size = 1e6,
    .params = mandelbrot_params,
    .check = check,
    .work = work,
    .state_size = sizeof(Mandelbrot),
    .setup = setup,
    .reset = reset,
    .enqueue = enqueue,
    .verify = verify,
};
