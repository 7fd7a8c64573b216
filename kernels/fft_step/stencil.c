#include "fft_step/stencil.h"

#include <complex.h>
#include <math.h>

enum { TAPS = 3 };

// The weights' sizes add up to 1, so that a step makes no value larger.
static const struct {
    double complex weight;
    size_t shift[MAX_DIMENSIONS];
} taps[TAPS] = {{0.5, {0, 0, 1}}, {0.18 + 0.24 * I, {1, 3, 0}}, {-0.2 * I, {2, 1, 5}}};

// Any grid, as one of three dimensions.
typedef struct {
    size_t planes, rows, columns;
} Box;

static Box box_of(const Shape *shape) {
    const uint32_t *last = &shape->extent[shape->dimensions - 1];
    return (Box){shape->dimensions > 2 ? last[-2] : 1, shape->dimensions > 1 ? last[-1] : 1, *last};
}

static double complex phase(size_t bin, size_t shift, size_t extent) {
    return cexp(-2 * G_PI * I * (double)(bin * shift % extent) / (double)extent);
}

void stencil_factors(const Shape *shape, Precision precision, void *factors) {
    const Box box = box_of(shape);
    g_autofree double complex *along_row = g_malloc_n(box.columns * TAPS, sizeof *along_row);
    for (size_t column = 0; column < box.columns; column++)
        for (size_t t = 0; t < TAPS; t++)
            along_row[TAPS * column + t] = phase(column, taps[t].shift[2], box.columns);
    for (size_t row = 0, at = 0; row < box.planes * box.rows; row++) {
        double complex weights[TAPS];
        for (int t = 0; t < TAPS; t++)
            weights[t] = taps[t].weight * phase(row / box.rows, taps[t].shift[0], box.planes) *
                         phase(row % box.rows, taps[t].shift[1], box.rows) /
                         (double)(box.planes * box.rows * box.columns);
        for (size_t column = 0; column < box.columns; column++) {
            double complex factor = 0;
            for (size_t t = 0; t < TAPS; t++)
                factor += weights[t] * along_row[TAPS * column + t];
            real_set(factors, precision, at++, creal(factor));
            real_set(factors, precision, at++, cimag(factor));
        }
    }
}

static double complex element(const void *grid, Precision precision, size_t index) {
    return real_get(grid, precision, 2 * index) + real_get(grid, precision, 2 * index + 1) * I;
}

static size_t shifted(size_t position, size_t shift, size_t extent) {
    return position >= shift ? position - shift : (position + shift * (extent - 1)) % extent;
}

bool stencil_check(const Shape *shape, Precision precision, const void *input, const void *output,
                   double tolerance, GError **error) {
    const Box box = box_of(shape);
    for (size_t row = 0; row < box.planes * box.rows; row++) {
        size_t sources[TAPS];
        for (int t = 0; t < TAPS; t++)
            sources[t] =
                box.columns * (shifted(row / box.rows, taps[t].shift[0], box.planes) * box.rows +
                               shifted(row % box.rows, taps[t].shift[1], box.rows));
        for (size_t column = 0; column < box.columns; column++) {
            double complex expected = 0;
            for (int t = 0; t < TAPS; t++)
                expected += taps[t].weight *
                            element(input, precision,
                                    sources[t] + shifted(column, taps[t].shift[2], box.columns));
            const double complex found = element(output, precision, row * box.columns + column);
            if (!(fabs(creal(found - expected)) + fabs(cimag(found - expected)) <= tolerance))
                return FAIL(
                    error, ERROR_WRONG,
                    "the element at row %zu, column %zu is %.9g%+.9gi, and should be %.9g%+.9gi",
                    row, column, creal(found), cimag(found), creal(expected), cimag(expected));
        }
    }
    return true;
}
