// Reads and writes arrays of float or double, for host code that handles both.
#pragma once

#include <float.h>
#include <stddef.h>

typedef enum { FP32, FP64, PRECISION_COUNT } Precision;

extern const char *const precision_names[];

static inline size_t real_size(Precision precision) {
    return precision == FP64 ? sizeof(double) : sizeof(float);
}

static inline double real_epsilon(Precision precision) {
    return precision == FP64 ? DBL_EPSILON : (double)FLT_EPSILON;
}

static inline double real_get(const void *array, Precision precision, size_t index) {
    return precision == FP64 ? ((const double *)array)[index]
                             : (double)((const float *)array)[index];
}

static inline void real_set(void *array, Precision precision, size_t index, double value) {
    if (precision == FP64)
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}
