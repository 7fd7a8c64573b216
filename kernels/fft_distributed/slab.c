#include "fft_distributed/slab.h"

#include "fft/dft.h"

#include <math.h>

enum { STAGED_ELEMENTS = 1 << 18 }; // about as many are on the host at a time

// A block as lines, each of which is `along` times the line's own factor.
typedef struct {
    uint64_t count, length, at_a_time;
    size_t width; // of a complex element
    double complex *along;
    void *staged;
} Lines;

static void lines_clear(Lines *lines) {
    g_free(lines->along);
    g_free(lines->staged);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

static double complex factor(const Separable *data, const Block *block, bool of_row,
                             uint64_t index) {
    return of_row ? separable_row(data, block->row_domain, block->rows.first + index)
                  : separable_column(data, block->column_domain, block->columns.first + index);
}

static Lines lines_of(const Separable *data, const Block *block) {
    Lines lines = {.count = block->is_transposed ? block->columns.count : block->rows.count,
                   .length = block->is_transposed ? block->rows.count : block->columns.count,
                   .width = 2 * real_size(block->precision)};
    lines.at_a_time = MIN(divide_up(STAGED_ELEMENTS, block->line_stride), lines.count);
    lines.staged = g_malloc(lines.at_a_time * block->line_stride * lines.width);
    lines.along = g_new(double complex, lines.length);
    for (uint64_t i = 0; i < lines.length; i++)
        lines.along[i] = factor(data, block, block->is_transposed, i);
    return lines;
}

bool block_fill(BenchContext *bench, const Separable *data, const Block *block, GError **error) {
    g_auto(Lines) lines = lines_of(data, block);
    for (uint64_t first = 0; first < lines.count; first += lines.at_a_time) {
        const uint64_t count = MIN(lines.at_a_time, lines.count - first);
        for (uint64_t line = 0, at = 0; line < count; line++) {
            const double complex own = factor(data, block, !block->is_transposed, first + line);
            for (uint64_t i = 0; i < lines.length; i++) {
                const double complex value = own * lines.along[i];
                real_set(lines.staged, block->precision, at++, creal(value));
                real_set(lines.staged, block->precision, at++, cimag(value));
            }
        }
        const Buffer staged = {MEMORY_PAGEABLE, count * lines.length * lines.width, lines.staged};
        const Copy copy = {block->buffer, &staged,
                           (block->offset + first * lines.length) * lines.width,
                           .bytes = staged.size};
        if (!bench_copy(bench, &copy, error) || !bench_finish(bench, error))
            return false;
    }
    return true;
}

static double square(double complex value) {
    return creal(value) * creal(value) + cimag(value) * cimag(value);
}

static bool wrong_bin(const Block *block, uint64_t line, uint64_t index, double complex found,
                      double complex expected, GError **error) {
    return FAIL(error, ERROR_WRONG,
                "the bin at row %zu, column %zu is %.9g%+.9gi, and should be %.9g%+.9gi",
                (size_t)(block->rows.first + (block->is_transposed ? index : line)),
                (size_t)(block->columns.first + (block->is_transposed ? line : index)),
                creal(found), cimag(found), creal(expected), cimag(expected));
}

bool block_check(BenchContext *bench, const Separable *data, const Block *block, double *worst,
                 GError **error) {
    g_auto(Lines) lines = lines_of(data, block);
    // A line with a large factor has large errors, in its small bins too.
    const double tolerance = dft_rounding(shape_points(&data->shape), block->precision) *
                             separable_largest(data, block->row_domain, block->column_domain);
    double worst_square = *worst * *worst;
    for (uint64_t first = 0; first < lines.count; first += lines.at_a_time) {
        const uint64_t count = MIN(lines.at_a_time, lines.count - first);
        if (!bench_read(bench, block->buffer,
                        (block->offset + first * block->line_stride) * lines.width,
                        count * block->line_stride * lines.width, lines.staged, error))
            return false;
        for (uint64_t line = 0; line < count; line++) {
            const double complex own = factor(data, block, !block->is_transposed, first + line);
            for (uint64_t i = 0, at = 2 * line * block->line_stride; i < lines.length;
                 i++, at += 2) {
                const double complex expected = own * lines.along[i];
                const double complex found = real_get(lines.staged, block->precision, at) +
                                             real_get(lines.staged, block->precision, at + 1) * I;
                const double share = square(found - expected) / (tolerance * tolerance);
                if (!(share <= 1))
                    return wrong_bin(block, first + line, i, found, expected, error);
                worst_square = MAX(worst_square, share);
            }
        }
    }
    *worst = sqrt(worst_square);
    return true;
}
