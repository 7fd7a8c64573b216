#include "fft/dft.h"

#include "base/random.h"

#include <complex.h>
#include <math.h>

enum {
    BINS_CHECKED = 4,
    POINTS_CHECKED = 3,
    MOST_SUMS = MAX(BINS_CHECKED, POINTS_CHECKED),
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

// Two doubles that the processor works on at once. Compilers do not find this by themselves here.
typedef double Lanes __attribute__((vector_size(2 * sizeof(double))));

// Returns an element's real and imaginary part.
static Lanes element(Precision precision, Grid grid, uint64_t row, uint64_t column) {
    const size_t at = row * grid.row + (grid.is_real ? column : 2 * column);
    return (Lanes){real_get(grid.data, precision, at),
                   grid.is_real ? 0 : real_get(grid.data, precision, at + 1)};
}

// The part of a whole turn in a * b / extent. Integers drop the whole turns without rounding.
static double turns(uint64_t a, uint64_t b, uint64_t extent) {
    return (double)(a * b % extent) / (double)extent;
}

static double complex rotation(double turn_count) {
    return cexp(2 * G_PI * (turn_count - round(turn_count)) * I);
}

typedef struct {
    Lanes elements[BLOCK + 1];
} Block;

// Each cosine and sine fills both lanes.
typedef struct {
    Lanes cosine[BLOCK], sine[BLOCK];
} Rotations;

// Even and odd elements have sums of their own, which need not wait for each other.
static double complex block_sum(const Block *block, const Rotations *rotations, size_t length) {
    Lanes even_cosine = {0}, even_sine = {0}, odd_cosine = {0}, odd_sine = {0};
    for (size_t i = 0; i < length; i += 2) {
        even_cosine += block->elements[i] * rotations->cosine[i];
        even_sine += block->elements[i] * rotations->sine[i];
        odd_cosine += block->elements[i + 1] * rotations->cosine[i + 1];
        odd_sine += block->elements[i + 1] * rotations->sine[i + 1];
    }
    const Lanes cosine = even_cosine + odd_cosine, sine = even_sine + odd_sine;
    return cosine[0] - sine[1] + (cosine[1] + sine[0]) * I;
}

// A zero follows the elements, in case their number is odd.
static void load_block(const Dft *dft, Grid grid, uint64_t row, uint64_t start, size_t length,
                       Block *block) {
    const Precision precision = dft->precision;
    for (size_t i = 0; i < length; i++)
        block->elements[i] = element(precision, grid, row, start + i);
    block->elements[length] = (Lanes){0};
}

static double turns_before(const Dft *dft, uint64_t row, uint64_t column, Position other) {
    const uint32_t last = dft->shape.dimensions - 1;
    double sum = turns(column, other.along[last], last_extent(dft));
    for (uint32_t axis = last; axis-- > 0; row /= dft->shape.extent[axis])
        sum += turns(row % dft->shape.extent[axis], other.along[axis], dft->shape.extent[axis]);
    return sum;
}

// Sums for several positions, which take one pass over the grid together.
typedef struct {
    size_t count;
    Position positions[MOST_SUMS];
    int sign;
} Sums;

// For each position k, sums element * exp(sign 2 pi i j.k / n) over columns `first` up to `end` of
// every row, where j is the element's position.
static void direct_sums(const Dft *dft, Grid grid, const Sums *sums, uint64_t first, uint64_t end,
                        double complex *results) {
    Rotations within_block[MOST_SUMS];
    Block elements;
    for (size_t s = 0; s < sums->count; s++)
        for (uint64_t i = 0; i < BLOCK; i++) {
            const double complex factor =
                rotation(sums->sign * turns_before(dft, 0, i, sums->positions[s]));
            within_block[s].cosine[i] = (Lanes){creal(factor), creal(factor)};
            within_block[s].sine[i] = (Lanes){cimag(factor), cimag(factor)};
        }

    long double complex totals[MOST_SUMS] = {0};
    for (uint64_t row = 0, rows = dft_rows(dft); row < rows; row++)
        for (uint64_t start = first; start < end; start += BLOCK) {
            const size_t length = MIN(BLOCK, end - start);
            load_block(dft, grid, row, start, length, &elements);
            for (size_t s = 0; s < sums->count; s++)
                totals[s] +=
                    block_sum(&elements, &within_block[s], length) *
                    rotation(sums->sign * turns_before(dft, row, start, sums->positions[s]));
        }
    for (size_t s = 0; s < sums->count; s++)
        results[s] = (double complex)totals[s];
}

static void points_from_bins(const Dft *dft, Grid output, const Sums *sums,
                             double complex *points) {
    direct_sums(dft, output, sums, 0, stored_bins(dft), points);
    // The bins that are not stored are the conjugates of those in the columns from 1 to the middle.
    double complex mirrored[MOST_SUMS] = {0};
    if (dft->real_input)
        direct_sums(dft, output, sums, 1, (last_extent(dft) + 1) / 2, mirrored);
    for (size_t s = 0; s < sums->count; s++)
        points[s] = (points[s] + conj(mirrored[s])) / (double)dft_points(dft);
}

static Position position_of(const Dft *dft, uint64_t row, uint64_t column) {
    Position position = {{0}};
    const uint32_t last = dft->shape.dimensions - 1;
    position.along[last] = column;
    for (uint32_t axis = last; axis-- > 0; row /= dft->shape.extent[axis])
        position.along[axis] = row % dft->shape.extent[axis];
    return position;
}

// Checks some bins against direct sums of the input, or some of the input against direct sums of
// all the bins.
static bool check_side(const Dft *dft, Grid points, Grid bins, bool of_bins, Random *random,
                       double *worst, GError **error) {
    Sums sums = {of_bins ? BINS_CHECKED : POINTS_CHECKED, .sign = of_bins ? -1 : +1};
    uint64_t rows[MOST_SUMS], columns[MOST_SUMS];
    for (size_t s = 0; s < sums.count; s++) {
        rows[s] = random_bits(random) % dft_rows(dft);
        columns[s] = random_bits(random) % (of_bins ? stored_bins(dft) : last_extent(dft));
        sums.positions[s] = position_of(dft, rows[s], columns[s]);
    }
    double complex summed[MOST_SUMS];
    if (of_bins)
        direct_sums(dft, points, &sums, 0, last_extent(dft), summed);
    else
        points_from_bins(dft, bins, &sums, summed);
    for (size_t s = 0; s < sums.count; s++) {
        const Lanes parts = element(dft->precision, of_bins ? bins : points, rows[s], columns[s]);
        const double complex stored = parts[0] + parts[1] * I;
        const double complex found = of_bins ? stored : summed[s],
                             expected = of_bins ? summed[s] : stored;
        const double share =
            cabs(found - expected) / (of_bins ? dft_tolerance(dft) : point_tolerance(dft));
        if (!(share <= 1))
            return FAIL(error, ERROR_WRONG,
                        "%s at row %zu, column %zu is %.9g%+.9gi, and should be %.9g%+.9gi",
                        of_bins ? "the bin" : "summed back from all bins, the input",
                        (size_t)rows[s], (size_t)columns[s], creal(found), cimag(found),
                        creal(expected), cimag(expected));
        *worst = fmax(*worst, share);
    }
    return true;
}

bool dft_check(const Dft *dft, const void *input, const void *output, double *worst,
               GError **error) {
    const Grid points = {input, dft->real_input, dft->input_row};
    const Grid bins = {output, false, dft_output_row(dft)};
    Random random = {2};
    return check_side(dft, points, bins, true, &random, worst, error) &&
           check_side(dft, points, bins, false, &random, worst, error);
}
