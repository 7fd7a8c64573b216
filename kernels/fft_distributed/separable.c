#include "fft_distributed/separable.h"

#include "base/random.h"

#include <math.h>

// A direct transform takes the extent times the number of elements that are not zero. So along an
// axis of over 8,192 points, only some elements are not zero.
enum { MOST_TERMS = 1 << 26, FEWEST_ELEMENTS = 8 };

static void make_axis(Separable *data, uint32_t axis, Random *random) {
    const uint64_t extent = data->shape.extent[axis];
    const uint64_t count = MIN(extent, MAX(MOST_TERMS / extent, FEWEST_ELEMENTS));
    double complex *input = data->factors[DOMAIN_INPUT][axis] = g_new0(double complex, extent);
    double complex *bins = data->factors[DOMAIN_BINS][axis] = g_new0(double complex, extent);
    g_autofree double complex *rotations = g_new(double complex, extent);
    for (uint64_t i = 0; i < extent; i++)
        rotations[i] = cexp(-2 * G_PI * (double)i / (double)extent * I);
    for (uint64_t element = 0; element < count; element++) {
        const uint64_t first = element * extent / count, end = (element + 1) * extent / count;
        const uint64_t at = first + random_bits(random) % (end - first);
        input[at] = cexp(G_PI * random_signed(random) * I);
        for (uint64_t bin = 0, turn = 0; bin < extent; bin++) {
            bins[bin] += input[at] * rotations[turn];
            turn += turn + at < extent ? at : at - extent;
        }
    }
    data->largest[DOMAIN_INPUT][axis] = 1;
    for (uint64_t bin = 0; bin < extent; bin++)
        data->largest[DOMAIN_BINS][axis] = fmax(data->largest[DOMAIN_BINS][axis], cabs(bins[bin]));
}

void separable_init(Separable *data, const Shape *shape) {
    *data = (Separable){*shape};
    Random random = {1};
    for (uint32_t axis = 0; axis < shape->dimensions; axis++)
        make_axis(data, axis, &random);
}

void separable_clear(Separable *data) {
    for (Domain domain = 0; domain < DOMAIN_COUNT; domain++)
        for (uint32_t axis = 0; axis < MAX_DIMENSIONS; axis++)
            g_free(data->factors[domain][axis]);
}

double separable_largest(const Separable *data, Domain of_rows, Domain of_columns) {
    double largest = data->largest[of_rows][0];
    for (uint32_t axis = 1; axis < data->shape.dimensions; axis++)
        largest *= data->largest[of_columns][axis];
    return largest;
}
