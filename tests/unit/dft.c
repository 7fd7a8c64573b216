#include "fft/dft.h"
#include "base/random.h"
#include "test.h"

#include <complex.h>

typedef struct {
    Dft dft;
    size_t reals; // of the output
    double input[2 * 400], output[2 * 400];
} Example;

static double phase(const Shape *shape, size_t a, size_t b) {
    double turns = 0;
    for (uint32_t axis = shape->dimensions; axis-- > 0;) {
        const size_t extent = shape->extent[axis];
        turns += (double)(a % extent * (b % extent) % extent) / (double)extent;
        a /= extent;
        b /= extent;
    }
    return turns;
}

// The whole transform, from its definition, with `sign` in the exponent.
static Example example_of(Shape shape, Precision precision, bool real_input, int sign) {
    const size_t last = shape.extent[shape.dimensions - 1];
    Example example = {.dft = {shape, precision, real_input, real_input ? last : 2 * last, 1}};
    const size_t points = dft_points(&example.dft), kept = dft_output_row(&example.dft) / 2;
    Random random = {5};
    for (size_t i = 0; i < 2 * points; i++)
        real_set(example.input, precision, i, random_signed(&random));
    for (size_t bin = 0; bin < points; bin++) {
        long double complex sum = 0;
        for (size_t i = 0; i < points; i++) {
            const double complex value =
                real_input ? real_get(example.input, precision, i)
                           : real_get(example.input, precision, 2 * i) +
                                 real_get(example.input, precision, 2 * i + 1) * I;
            sum += value * cexp(sign * 2 * G_PI * phase(&shape, bin, i) * I);
        }
        if (bin % last < kept) {
            real_set(example.output, precision, example.reals++, (double)creall(sum));
            real_set(example.output, precision, example.reals++, (double)cimagl(sum));
        }
    }
    return example;
}

static bool passes(const Example *example) {
    double worst = 0;
    return dft_check(&example->dft, example->input, example->output, &worst, NULL);
}

static const Shape shapes[] = {{1, {2}},    {1, {97}},   {1, {64}},
                               {2, {6, 7}}, {2, {5, 8}}, {3, {4, 3, 6}}};

TEST(any_one_wrong_number_is_caught) {
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(shapes); i++) {
        const Precision precision = i % 2 ? FP64 : FP32;
        Example example = example_of(shapes[i / 4], precision, i / 2 % 2, -1);
        assert_true(passes(&example));
        for (size_t at = 0; at < example.reals; at++) {
            const double right = real_get(example.output, precision, at);
            real_set(example.output, precision, at, right + (precision == FP64 ? 1e-9 : 0.02));
            if (passes(&example))
                fail_msg("variant %zu passes with a wrong real %zu", i, at);
            real_set(example.output, precision, at, NAN);
            assert_false(passes(&example));
            real_set(example.output, precision, at, right);
        }
    }
}

TEST(an_inverse_transform_is_caught) {
    const Example example = example_of((Shape){2, {6, 7}}, FP64, false, +1);
    assert_false(passes(&example));
}

TEST(a_transform_that_only_copies_is_caught) {
    Example example = example_of((Shape){2, {6, 7}}, FP64, false, -1);
    memcpy(example.output, example.input, sizeof example.output);
    assert_false(passes(&example));
}

TEST(single_precision_does_not_pass_for_double) {
    Example example = example_of((Shape){2, {6, 7}}, FP64, false, -1);
    for (size_t i = 0; i < example.reals; i++)
        example.output[i] = (float)example.output[i];
    assert_false(passes(&example));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_wrong_number_is_caught),
        cmocka_unit_test(an_inverse_transform_is_caught),
        cmocka_unit_test(a_transform_that_only_copies_is_caught),
        cmocka_unit_test(single_precision_does_not_pass_for_double),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
