#include "fft/dft.h"

#include "base/random.h"

#include <complex.h>
#include <math.h>

enum {
    BINS_CHECKED = 4,
    POINTS_CHECKED = 3,
    BLOCK = 512, // terms summed in double; blocks are summed in long double
};

typedef struct {
    uint64_t along[MAX_DIMENSIONS];
} Position;

// One side of the transform, as rows of real or complex elements.
typedef struct {
    const void *data;
    bool is_real;
    size_t row; // in reals
} Grid;

static uint64_t last_extent(const Dft *dft) {
    return dft->shape.extent[dft->shape.dimensions - 1];
}

static uint64_t stored_bins(const Dft *dft) {
    return dft->real_input ? last_extent(dft) / 2 + 1 : last_extent(dft);
}

uint64_t dft_rows(const Dft *dft) {
    uint64_t rows = 1;
    for (uint32_t axis = 0; axis + 1 < dft->shape.dimensions; axis++)
        rows *= dft->shape.extent[axis];
    return rows;
}

uint64_t dft_points(const Dft *dft) {
    return dft_rows(dft) * last_extent(dft);
}

size_t dft_output_row(const Dft *dft) {
    return 2 * stored_bins(dft);
}

// An FFT's error grows with the number of its stages, and is relative to the typical element.
double dft_rounding(double points, Precision precision) {
    enum { ROUNDINGS_PER_STAGE = 6 };
    return ROUNDINGS_PER_STAGE * (log2(points) + 1) * real_epsilon(precision);
}

static double point_tolerance(const Dft *dft) {
    return dft_rounding((double)dft_points(dft), dft->precision) * dft->scale;
}

double dft_tolerance(const Dft *dft) {
    return point_tolerance(dft) * sqrt((double)dft_points(dft));
}

static double complex element(const Dft *dft, Grid grid, uint64_t row, uint64_t column) {
    const size_t at = row * grid.row + (grid.is_real ? column : 2 * column);
    const double imaginary = grid.is_real ? 0 : real_get(grid.data, dft->precision, at + 1);
    return real_get(grid.data, dft->precision, at) + imaginary * I;
}

// The part of a whole turn in a * b / extent. Integers drop the whole turns without rounding.
static double turns(uint64_t a, uint64_t b, uint64_t extent) {
    return (double)(a * b % extent) / (double)extent;
}

static double complex rotation(double turn_count) {
    return cexp(2 * G_PI * (turn_count - round(turn_count)) * I);
}

// The sum, over columns `first` up to `end` of every row, of element * exp(sign 2 pi i j.k / n),
// where j is the element's position and k is `other`.
static double complex direct_sum(const Dft *dft, Grid grid, Position other, int sign,
                                 uint64_t first, uint64_t end) {
    const uint32_t last = dft->shape.dimensions - 1;
    double complex within_block[BLOCK];
    for (uint64_t i = 0; i < BLOCK; i++)
        within_block[i] = rotation(sign * turns(i, other.along[last], last_extent(dft)));

    long double complex total = 0;
    for (uint64_t row = 0, rows = dft_rows(dft); row < rows; row++) {
        double row_turns = 0;
        for (uint64_t axis = last, rest = row; axis-- > 0; rest /= dft->shape.extent[axis])
            row_turns +=
                turns(rest % dft->shape.extent[axis], other.along[axis], dft->shape.extent[axis]);
        for (uint64_t start = first; start < end; start += BLOCK) {
            double complex sum = 0;
            for (uint64_t i = 0; i < MIN(BLOCK, end - start); i++)
                sum += element(dft, grid, row, start + i) * within_block[i];
            total +=
                sum *
                rotation(sign * (row_turns + turns(start, other.along[last], last_extent(dft))));
        }
    }
    return (double complex)total;
}

static double complex point_from_bins(const Dft *dft, Grid output, Position point) {
    const uint64_t bins = stored_bins(dft);
    double complex sum = 0;
    if (dft->real_input) {
        // The bins that are not stored are the conjugates of columns 1 up to `mirrored`.
        const uint64_t mirrored = (last_extent(dft) + 1) / 2;
        sum = direct_sum(dft, output, point, +1, 0, 1) +
              2 * creal(direct_sum(dft, output, point, +1, 1, mirrored)) +
              direct_sum(dft, output, point, +1, mirrored, bins);
    } else {
        sum = direct_sum(dft, output, point, +1, 0, bins);
    }
    return sum / (double)dft_points(dft);
}

static Position position_of(const Dft *dft, uint64_t row, uint64_t column) {
    Position position = {{0}};
    const uint32_t last = dft->shape.dimensions - 1;
    position.along[last] = column;
    for (uint32_t axis = last; axis-- > 0; row /= dft->shape.extent[axis])
        position.along[axis] = row % dft->shape.extent[axis];
    return position;
}

bool dft_check(const Dft *dft, const void *input, const void *output, double *worst,
               GError **error) {
    const Grid points = {input, dft->real_input, dft->input_row};
    const Grid bins = {output, false, dft_output_row(dft)};
    Random random = {2};
    for (int check = 0; check < BINS_CHECKED + POINTS_CHECKED; check++) {
        const bool of_bin = check < BINS_CHECKED;
        const uint64_t row = random_bits(&random) % dft_rows(dft);
        const uint64_t column =
            random_bits(&random) % (of_bin ? stored_bins(dft) : last_extent(dft));
        const Position position = position_of(dft, row, column);
        const double complex found =
            of_bin ? element(dft, bins, row, column) : point_from_bins(dft, bins, position);
        const double complex expected =
            of_bin ? direct_sum(dft, points, position, -1, 0, last_extent(dft))
                   : element(dft, points, row, column);
        const double share =
            cabs(found - expected) / (of_bin ? dft_tolerance(dft) : point_tolerance(dft));
        if (!(share <= 1))
            return FAIL(error, ERROR_WRONG,
                        "%s at row %zu, column %zu is %.9g%+.9gi, and should be %.9g%+.9gi",
                        of_bin ? "the bin" : "summed back from all bins, the input", (size_t)row,
                        (size_t)column, creal(found), cimag(found), creal(expected),
                        cimag(expected));
        *worst = fmax(*worst, share);
    }
    return true;
}
