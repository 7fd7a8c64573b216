// Test data for a transform that no one host holds. The input is a product of one random vector for
// each axis, so its transform is the product of the vectors' transforms. Those are computed by
// direct sums, which gives every bin at the cost of a multiplication or two.
#pragma once

#include "api/param.h"

#include <complex.h>

typedef enum { DOMAIN_INPUT, DOMAIN_BINS, DOMAIN_COUNT } Domain;

// The grid is seen as a matrix: the first axis numbers its rows, and the other axes its columns.
typedef struct {
    Shape shape;
    double complex *factors[DOMAIN_COUNT][MAX_DIMENSIONS];
    double largest[DOMAIN_COUNT][MAX_DIMENSIONS]; // magnitude in each factor
} Separable;

void separable_init(Separable *data, const Shape *shape);
void separable_clear(Separable *data);

// An element is the product of its row's factor and its column's.
static inline double complex separable_row(const Separable *data, Domain domain, uint64_t row) {
    return data->factors[domain][0][row];
}

static inline double complex separable_column(const Separable *data, Domain domain,
                                              uint64_t column) {
    if (data->shape.dimensions == 2)
        return data->factors[domain][1][column];
    const uint64_t last = data->shape.extent[2];
    return data->factors[domain][1][column / last] * data->factors[domain][2][column % last];
}

// Returns the largest magnitude of an element whose row and column are in those domains.
double separable_largest(const Separable *data, Domain of_rows, Domain of_columns);
