// gemm's numbers, and its search for the fastest algorithm on an imaginary card.
#include "gemm/numbers.h"
#include "gemm/search.h"
#include "test.h"

// Decodes a float of one or two bytes, as the formats' specifications define it.
static double decode(unsigned bits, int exponent_bits, int fraction_bits, int bias) {
    const int exponent = (int)(bits >> fraction_bits) & ((1 << exponent_bits) - 1);
    const double size =
        exponent
            ? ldexp(1 + ldexp(bits & ((1U << fraction_bits) - 1), -fraction_bits), exponent - bias)
            : 0;
    return bits >> (exponent_bits + fraction_bits) ? -size : size;
}

TEST(each_type_stores_the_number_that_it_returns) {
    for (NumberType type = 0; type < NUMBER_TYPES; type++) {
        Random random = {type};
        double least = 0, most = 0;
        unsigned last_bits = 0;
        for (int i = 0; i < 100000; i++) {
            union {
                double fp64;
                float fp32;
                int32_t int32;
                uint16_t half;
                int8_t int8;
            } stored = {0};
            const double drawn = gemm_draw(&random, type, &stored);
            const double decoded[] = {[NUMBER_FP64] = stored.fp64,
                                      [NUMBER_FP32] = stored.fp32,
                                      [NUMBER_BF16] = decode(stored.half, 8, 7, 127),
                                      [NUMBER_FP16] = decode(stored.half, 5, 10, 15),
                                      [NUMBER_FP8] = decode(stored.half, 4, 3, 7),
                                      [NUMBER_INT32] = stored.int32,
                                      [NUMBER_INT8] = stored.int8};
            assert_true(decoded[type] == drawn);
            least = fmin(least, drawn);
            most = fmax(most, drawn);
            last_bits |= stored.half & 3;
        }
        // Zeros or short fractions would draw less power, and give a higher rate.
        assert_true(last_bits & 2 && (last_bits & 1 || type == NUMBER_FP64));
        assert_true(least < -0.9 && most > 0.9);
        assert_true(type != NUMBER_INT8 || (least == -128 && most == 127));
    }
}

TEST(a_tolerance_stays_far_below_an_element) {
    assert_true(gemm_tolerance(&(Product){.k = 1 << 20, .precision = GEMM_INT8}) == 0);
    assert_true(gemm_tolerance(&(Product){.k = 1 << 20, .precision = GEMM_FP64}) < 1e-12);
    for (GemmPrecision precision = 0; precision < GEMM_PRECISIONS; precision++)
        assert_true(gemm_tolerance(&(Product){.k = 32768, .precision = precision}) < 0.025);
    assert_true(gemm_tolerance(&(Product){0, 0, 32768, GEMM_FP8, true}) < 0.04);
}

// The card's clock changes by `step` once it has done `runs_before_step` products.
struct Session {
    const double *seconds; // of each algorithm; 0 for one that is refused
    int runs_before_step;
    double step, elapsed;
};

static bool run(GemmPlan *plan, int algorithm, GError **error) {
    Session *card = (Session *)plan;
    if (card->seconds[algorithm] == 0)
        return FAIL(error, ERROR_UNSUPPORTED, "refused");
    card->elapsed += card->seconds[algorithm] * (card->runs_before_step-- > 0 ? 1 : card->step);
    return true;
}

static bool start_timer(Session *card, int queues G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    card->elapsed = 0;
    return true;
}

static bool stop_timer(Session *card, int queues G_GNUC_UNUSED, double *seconds,
                       GError **error G_GNUC_UNUSED) {
    *seconds = card->elapsed;
    return true;
}

static bool finish(Session *card G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return true;
}

static int fastest_on(Session card, int count) {
    static const Backend backend = {
        .finish = finish, .start_timer = start_timer, .stop_timer = stop_timer};
    int fastest = -1;
    assert_true(gemm_find_fastest(&(BenchContext){&backend, &card}, &(GemmLibrary){.run = run},
                                  (GemmPlan *)&card, count, &fastest, NULL));
    return fastest;
}

TEST(the_search_keeps_the_fastest) {
    assert_int_equal(fastest_on((Session){(double[]){1e-3, 0.99e-3, 2e-3, 0.97e-3}, .step = 1}, 4),
                     3);
    assert_int_equal(fastest_on((Session){(double[]){1e-5, 0.9e-5, 0.95e-5}, .step = 1}, 3), 1);
    assert_int_equal(fastest_on((Session){(double[]){1e-3, 0.999e-3}, .step = 1}, 2), 0);
    assert_int_equal(fastest_on((Session){(double[]){1e-3, 0, 0.9e-3}, .step = 1}, 3), 2);
}

TEST(a_change_of_clock_never_makes_a_slower_algorithm_win) {
    static const double seconds[] = {1e-3, 1.02e-3, 1.05e-3, 1.01e-3, 1.1e-3};
    for (int runs = 0; runs < 30; runs++) {
        assert_int_equal(fastest_on((Session){seconds, runs, 1.15}, 5), 0);
        assert_int_equal(fastest_on((Session){seconds, runs, 0.85}, 5), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_stores_the_number_that_it_returns),
        cmocka_unit_test(a_tolerance_stays_far_below_an_element),
        cmocka_unit_test(the_search_keeps_the_fastest),
        cmocka_unit_test(a_change_of_clock_never_makes_a_slower_algorithm_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
