#include "base/statistics.h"
#include "base/random.h"
#include "test.h"

// The ranks are those of the sign test's tables.
TEST(the_interval_has_the_textbook_ranks) {
    static const struct {
        size_t count;
        double low, high;
    } ranks[] = {{6, 1, 6},   {8, 1, 8},     {9, 2, 8},       {10, 2, 9},
                 {20, 6, 15}, {100, 40, 61}, {1000, 469, 532}};
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        double values[1000];
        for (size_t k = 0; k < ranks[i].count; k++)
            values[k] = (double)(ranks[i].count - k);
        const Median median = median_of(values, ranks[i].count);
        assert_near(median.value, ((double)ranks[i].count + 1) / 2, 0);
        assert_near(median.low, ranks[i].low, 0);
        assert_near(median.high, ranks[i].high, 0);
    }
}

TEST(the_interval_holds_the_median_of_skewed_timings) {
    enum { TRIALS = 4000, COUNT = 25 };
    Random random = {3};
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[COUNT];
        for (int i = 0; i < COUNT; i++)
            values[i] = -log((1 - random_signed(&random)) / 2);
        const Median median = median_of(values, COUNT);
        held += median.low <= G_LN2 && G_LN2 <= median.high;
    }
    assert_in_range(held, 0.945 * TRIALS, 0.97 * TRIALS);
}

TEST(uncertainty_is_that_of_the_farther_end) {
    assert_near(median_uncertainty((Median){.value = 10, .low = 9.9, .high = 11}), 0.1, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_has_the_textbook_ranks),
        cmocka_unit_test(the_interval_holds_the_median_of_skewed_timings),
        cmocka_unit_test(uncertainty_is_that_of_the_farther_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
