#include "analysis/estimate.h"
#include "analysis/next_measurement.h"
#include "base/random.h"
#include "base/text.h"
#include "test.h"

// Its name follows its figures, so that different cards are different models.
static GpuModel model(double fp64, double memory, double cache) {
    g_autoptr(json_t) row =
        json_pack("{ss ss si si si sf sf sf sf sf si si}", "vendor", "NVIDIA", "architecture",
                  "Pascal", "year", 2016, "multiprocessors", 100, "boost_mhz", 1000, "fp32_gflops",
                  1e4, "fp64_gflops", fp64, "memory_gbs", memory, "memory_gib", 16.0, "l2_mib",
                  cache, "pcie_generation", 3, "pcie_width", 16);
    GpuModel made = gpu_model_from_json(row);
    FORMAT_TEXT(made.gpu, "%g %g %g", fp64, memory, cache);
    return made;
}

static Estimate from_one(const Observation *observed, const GpuModel *target) {
    return estimate(&observed, 1, target, (ProgramNeeds){0});
}

static double width(Estimate result) {
    return result.high / result.low;
}

static double spread_about(Random *random, double middle) {
    return middle * exp(4 * random_signed(random));
}

TEST(data_that_fits_the_cache_moves_at_its_speed) {
    const GpuModel small = model(100, 500, 1), large = model(100, 500, 64);
    const WorkModel work = {.memory_bytes = 16e6, .footprint = 16e6};
    assert_near(ideal_seconds(&work, &small), 16e6 / 420e9, 1e-12);
    assert_near(ideal_seconds(&work, &large), 16e6 / 2000e9, 1e-12);
}

TEST(the_limit_can_change_between_cards) {
    const GpuModel weak = model(100, 500, 0), strong = model(5000, 1000, 0);
    const Observation observed = {&weak,
                                  {.flops = 1e9, .memory_bytes = 840e6, .precision = FP64},
                                  10e-3,
                                  .usual_inefficiency = 1};
    const Estimate result = from_one(&observed, &strong);
    assert_near(result.seconds, 1e-3, 1e-8);
    assert_string_equal(result.bound, "memory");
}

TEST(an_unknown_limit_gives_no_estimate) {
    const GpuModel known = model(100, 500, 0);
    const Observation observed = {&known, {.flops = 1e9, .matrix_units = MATRIX_FP16}, 1e-3};
    assert_non_null(from_one(&observed, &known).obstacle);
}

TEST(a_card_predicts_itself_and_no_other_passes_its_peak) {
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
                                .footprint = i % 5 ? bytes : 0,
                                .link_bytes = i % 3 ? 0 : bytes,
                                .precision = FP64};
        const Observation observed = {&source, work, spread_about(&random, 1e-4),
                                      spread_about(&random, 1e-5), 1.3};
        const Estimate same = from_one(&observed, &source), faster = from_one(&observed, &better);
        assert_near(same.seconds / observed.seconds, 1, 1e-5);
        assert_true(0 < faster.low && faster.low <= faster.seconds && faster.seconds < faster.high);
        assert_true(work.flops / faster.low <= better.fp64_gflops * 1e9 * (1 + 1e-9));
        assert_true(work.footprint > 0 ||
                    bytes / faster.low <= better.memory_gbs * 1e9 * (1 + 1e-9));
        assert_true(faster.seconds <=
                    fmax(observed.seconds, least_seconds(&work, &better, 1)) * (1 + 1e-5));
    }
}

TEST(the_interval_widens_with_each_difference_between_the_cards) {
    const GpuModel source = model(1000, 500, 0);
    const Observation program = {&source, {.amount = 1}, 1, .is_program = true};
    const Observation fft = {&source,
                             {.flops = 1e8, .memory_bytes = 1e9, .pass_bytes = 2e9},
                             0.1,
                             .usual_inefficiency = 2};
    for (int i = 0; i < 2; i++) {
        const Observation *observed = i ? &fft : &program;
        GpuModel target = model(1001, 500, 0);
        const double of_model = width(from_one(observed, &target));
        SET_TEXT(target.architecture, "Volta");
        const double of_architecture = width(from_one(observed, &target));
        target.year += 6;
        const double of_years = width(from_one(observed, &target));
        SET_TEXT(target.vendor, "AMD");
        const double of_vendor = width(from_one(observed, &target));
        assert_true(1.1 < of_model && 1.05 * of_model < of_architecture &&
                    1.05 * of_architecture < of_years && 1.05 * of_years < of_vendor);
    }
}

// Each program is a random mix of memory and FP64 arithmetic, and each card is off by up to 10%.
TEST(more_cards_find_a_programs_limit) {
    enum { CARDS = 9, PROGRAMS = 200 };
    Random random = {2};
    double error[2] = {0};
    int held = 0;
    for (int program = 0; program < PROGRAMS; program++) {
        const double share = (random_signed(&random) + 1) / 2;
        GpuModel cards[CARDS];
        Observation observed[CARDS];
        const Observation *known[CARDS];
        for (int i = 0; i < CARDS; i++) {
            cards[i] =
                model(1000 * exp(random_signed(&random)), 500 * exp(random_signed(&random)), 0);
            const double time =
                share * 500 / cards[i].memory_gbs + (1 - share) * 1000 / cards[i].fp64_gflops;
            observed[i] = (Observation){&cards[i],
                                        {.amount = 1},
                                        time * exp(0.1 * random_signed(&random)),
                                        .is_program = true};
            known[i] = &observed[i];
        }
        const double truth = observed[0].seconds;
        const Estimate one = estimate(known + 1, 1, &cards[0], (ProgramNeeds){"fp64"}),
                       all = estimate(known + 1, CARDS - 1, &cards[0], (ProgramNeeds){"fp64"});
        error[0] += fabs(log(one.seconds / truth)) / PROGRAMS;
        error[1] += fabs(log(all.seconds / truth)) / PROGRAMS;
        held += all.low <= truth && truth <= all.high;
        assert_true(share > 0.1 || g_str_equal(all.bound, "arithmetic"));
        assert_true(share < 0.95 || g_str_equal(all.bound, "memory"));
        assert_near(estimate(known, CARDS, &cards[3], (ProgramNeeds){"fp64"}).seconds /
                        observed[3].seconds,
                    1, 1e-5);
    }
    assert_true(error[1] < 0.08 && error[0] > 3 * error[1]);
    assert_in_range(held, 0.72 * PROGRAMS, 0.95 * PROGRAMS);
}

TEST(the_advice_is_the_card_that_tells_the_limits_apart) {
    const GpuModel source = model(1000, 500, 0), target = model(1000, 4000, 0);
    const GpuModel candidates[] = {model(1001, 501, 0), model(1000, 3000, 0), model(8000, 500, 0),
                                   target, source};
    g_autoptr(GArray) array = g_array_append_vals(g_array_new(false, false, sizeof(GpuModel)),
                                                  candidates, G_N_ELEMENTS(candidates));
    const Observation program = {&source, {.amount = 1}, 1, .is_program = true}, *known = &program;
    const NextMeasurement next =
        next_measurement(&known, 1, &target, (ProgramNeeds){"fp64"}, array);
    assert_string_equal(next.card->gpu, candidates[1].gpu);
    assert_true(next.with_card < 0.5);
    assert_near(next.with_precision, 1, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_that_fits_the_cache_moves_at_its_speed),
        cmocka_unit_test(the_limit_can_change_between_cards),
        cmocka_unit_test(an_unknown_limit_gives_no_estimate),
        cmocka_unit_test(a_card_predicts_itself_and_no_other_passes_its_peak),
        cmocka_unit_test(the_interval_widens_with_each_difference_between_the_cards),
        cmocka_unit_test(more_cards_find_a_programs_limit),
        cmocka_unit_test(the_advice_is_the_card_that_tells_the_limits_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
