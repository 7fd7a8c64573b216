#include "analysis/estimate.h"
#include "base/random.h"
#include "test.h"

static GpuModel model(double fp64, double memory, double cache) {
    g_autoptr(json_t) row =
        json_pack("{ss ss si si si sf sf sf sf sf si si}", "vendor", "NVIDIA", "architecture",
                  "Pascal", "year", 2016, "multiprocessors", 100, "boost_mhz", 1000, "fp32_gflops",
                  1e4, "fp64_gflops", fp64, "memory_gbs", memory, "memory_gib", 16.0, "l2_mib",
                  cache, "pcie_generation", 3, "pcie_width", 16);
    return gpu_model_from_json(row);
}

TEST(data_that_fits_the_cache_moves_at_its_speed) {
    const GpuModel small = model(100, 500, 1), large = model(100, 500, 64);
    const WorkModel work = {.memory_bytes = 16e6, .footprint = 16e6};
    assert_near(ideal_seconds(&work, &small), 16e6 / 420e9, 1e-12);
    assert_near(ideal_seconds(&work, &large), 16e6 / 2000e9, 1e-12);
}

TEST(the_limit_can_change_between_cards) {
    const GpuModel weak = model(100, 500, 0), strong = model(5000, 1000, 0);
    const Observation observed = {
        &weak, {.flops = 1e9, .memory_bytes = 840e6, .precision = FP64}, 10e-3, .usual_excess = 1};
    const Estimate result = estimate(&observed, &strong, NULL);
    assert_near(result.seconds, 1e-3, 1e-9);
    assert_string_equal(result.bound, "memory");
}

TEST(an_unknown_limit_gives_no_estimate) {
    const GpuModel known = model(100, 500, 0);
    const Observation observed = {&known, {.flops = 1e9, .matrix_units = MATRIX_FP16}, 1e-3};
    assert_non_null(estimate(&observed, &known, NULL).skip_reason);
}

static double spread_about(Random *random, double middle) {
    return middle * exp(4 * random_signed(random));
}

TEST(a_card_predicts_itself_and_a_better_one_is_never_slower) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const GpuModel source = model(spread_about(&random, 1000), spread_about(&random, 500),
                                      spread_about(&random, 4));
        const GpuModel better =
            model(2 * source.fp64_gflops, 1.5 * source.memory_gbs, 2 * source.l2_mib);
        const double bytes = spread_about(&random, 1e7);
        const WorkModel work = {.flops = spread_about(&random, 1e8),
                                .memory_bytes = bytes,
                                .pass_bytes = i % 2 * 2 * bytes,
                                .footprint = bytes,
                                .link_bytes = i % 3 ? 0 : bytes,
                                .precision = FP64};
        const Observation observed = {&source, work, spread_about(&random, 1e-4),
                                      spread_about(&random, 1e-5), 1.3};
        const Estimate same = estimate(&observed, &source, NULL),
                       faster = estimate(&observed, &better, NULL);
        assert_near(same.seconds / observed.seconds, 1, 1e-9);
        assert_true(0 < faster.low && faster.low < faster.seconds && faster.seconds < faster.high);
        assert_true(faster.seconds <= observed.seconds * (1 + 1e-9));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_that_fits_the_cache_moves_at_its_speed),
        cmocka_unit_test(the_limit_can_change_between_cards),
        cmocka_unit_test(an_unknown_limit_gives_no_estimate),
        cmocka_unit_test(a_card_predicts_itself_and_a_better_one_is_never_slower)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
