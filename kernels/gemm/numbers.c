#include "gemm/numbers.h"

#include <math.h>
#include <string.h>

// Cuts `*value` to the layout's digits, and returns its bits. What is too small for a normal number
// becomes zero.
static uint64_t narrow(double *value, NumberLayout layout) {
    enum { FRACTION_BITS = 52, EXPONENT_MASK = 0x7ff, BIAS = 1023 };
    const uint32_t sign_place = 8 * (uint32_t)layout.bytes - 1;
    const uint32_t dropped = FRACTION_BITS - layout.fraction_bits;
    const int64_t bias = (INT64_C(1) << (sign_place - layout.fraction_bits - 1)) - 1;
    uint64_t wide = 0;
    memcpy(&wide, value, sizeof wide);
    const int64_t exponent = (int64_t)(wide >> FRACTION_BITS & EXPONENT_MASK) - BIAS + bias;
    wide = exponent > 0 ? wide >> dropped << dropped : 0;
    memcpy(value, &wide, sizeof wide);
    const uint64_t fraction = (wide & ((UINT64_C(1) << FRACTION_BITS) - 1)) >> dropped;
    return wide ? wide >> 63 << sign_place | (uint64_t)exponent << layout.fraction_bits | fraction
                : 0;
}

double gemm_draw(Random *random, NumberType type, void *to) {
    const NumberLayout layout = number_layouts[type];
    double value = random_signed(random);
    if (layout.fraction_bits == 0)
        value = floor(ldexp(value, 8 * (int)layout.bytes - 1));
    const uint64_t bits = layout.fraction_bits ? narrow(&value, layout) : (uint64_t)(int64_t)value;
    for (size_t byte = 0; byte < layout.bytes; byte++)
        ((uint8_t *)to)[byte] = (uint8_t)(bits >> 8 * byte);
    return value;
}

static double last_place(NumberType type) {
    return ldexp(1, -(int)number_layouts[type].fraction_bits);
}

// Matrix units for narrow numbers cut their sums short, so that the errors add up in one direction.
static double error_of_sums(const Product *product) {
    const GemmFormat *format = &gemm_formats[product->precision];
    const double k = (double)product->k;
    const bool rounds = format->units == MATRIX_NONE || format->units == MATRIX_FP64;
    return (4 + (rounds ? 2 * sqrt(k) : k / 4)) * last_place(format->sum);
}

// FP8 matrix units align each term to 13 bits of the running sum. On an H200, the largest error was
// a quarter of this allowance.
static double error_of_fp8_units(const Product *product) {
    enum { MOST_TERMS_BETWEEN_FP32_ADDITIONS = 1024 };
    const double k = (double)product->k;
    const double terms =
        product->has_fast_accumulation ? k : fmin(k, MOST_TERMS_BETWEEN_FP32_ADDITIONS);
    return sqrt(terms) * 0x1p-13;
}

double gemm_tolerance(const Product *product) {
    const double error_of_tf32_inputs = 0x1p-8;
    const GemmFormat *format = &gemm_formats[product->precision];
    if (number_layouts[format->sum].fraction_bits == 0)
        return 0;
    return error_of_sums(product) + (format->output != format->sum) * last_place(format->output) +
           (format->units == MATRIX_TF32  ? error_of_tf32_inputs
            : format->units == MATRIX_FP8 ? error_of_fp8_units(product)
                                          : 0);
}
