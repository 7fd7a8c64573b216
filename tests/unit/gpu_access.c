#include "run/gpu_access.h"
#include "test.h"

#define ACCESS(...) gpu_access(&(GpuCounts){__VA_ARGS__})
#define ASSERT_ACCESS(expected_allowed, expected_saw_all, ...)                                     \
    (assert_int_equal(ACCESS(__VA_ARGS__).allowed, expected_allowed),                              \
     assert_int_equal(ACCESS(__VA_ARGS__).saw_all, expected_saw_all))

#define SEES(count) .seen = (count), .measured = (count)
#define LISTS(count) .has_list = true, .listed = (count)
#define GRANTED(count) .is_slurm_job = true, .granted = (count)
#define ASKED(count) GRANTED(count), .asked_for_number = true, .step_is_limited = true

TEST(a_run_that_nothing_limits_sees_all_that_works) {
    ASSERT_ACCESS(GPUS_UNLIMITED, true, SEES(4));
    ASSERT_ACCESS(GPUS_UNLIMITED, true, SEES(3), .installed = 4);
    ASSERT_ACCESS(GPUS_UNLIMITED, true, GRANTED(4), SEES(3));
    ASSERT_ACCESS(GPUS_UNLIMITED, true, GRANTED(4), SEES(0));
}

TEST(a_limit_must_reach_the_installed_gpus) {
    ASSERT_ACCESS(4, true, LISTS(4), SEES(3), .installed = 4);
    ASSERT_ACCESS(3, false, LISTS(3), SEES(3), .installed = 4);
    ASSERT_ACCESS(4, true, ASKED(4), .is_shared = true, SEES(4), .installed = 4);
    ASSERT_ACCESS(4, false, GRANTED(4), LISTS(4), SEES(4), .installed = 8);
    ASSERT_ACCESS(0, false, GRANTED(0), .is_shared = true, SEES(4), .installed = 4);
    ASSERT_ACCESS(0, false, LISTS(7), SEES(7), .sees_mig_instance = true, .installed = 4);
}

TEST(without_a_count_only_a_whole_slurm_node_will_do) {
    ASSERT_ACCESS(4, true, GRANTED(4), LISTS(4), SEES(3));
    ASSERT_ACCESS(4, true, GRANTED(4), .step_is_limited = true, SEES(4));
    ASSERT_ACCESS(1, false, GRANTED(4), LISTS(1), SEES(1));
    ASSERT_ACCESS(1, false, GRANTED(0), LISTS(1), SEES(1));
    ASSERT_ACCESS(4, false, GRANTED(4), .is_shared = true, SEES(4));
    ASSERT_ACCESS(4, false, ASKED(4), SEES(4));
    ASSERT_ACCESS(4, false, LISTS(4), SEES(4));
}

TEST(a_driver_that_shows_only_the_granted_gpus_may_hide_others) {
    assert_false(gpu_count_is_of_node(&(GpuCounts){GRANTED(1), .is_shared = true}, 1));
    assert_false(gpu_count_is_of_node(&(GpuCounts){ASKED(2)}, 2));
    assert_true(gpu_count_is_of_node(&(GpuCounts){ASKED(2)}, 4));
    assert_true(gpu_count_is_of_node(&(GpuCounts){GRANTED(4)}, 4));
    assert_true(gpu_count_is_of_node(&(GpuCounts){LISTS(1)}, 1));
}

TEST(ranks_that_each_list_gpu_0_add_up) {
    ASSERT_ACCESS(4, true, GRANTED(1), LISTS(1), SEES(4), .installed = 4);
    ASSERT_ACCESS(2, false, GRANTED(1), LISTS(1), SEES(2), .installed = 4);
}

TEST(a_job_that_leaves_a_gpu_out_did_not_see_all) {
    ASSERT_ACCESS(0, false, .job_chooses_devices = true, .seen = 4, .measured = 3);
    ASSERT_ACCESS(GPUS_UNLIMITED, true, .job_chooses_devices = true, SEES(4));
    ASSERT_ACCESS(4, false, GRANTED(4), .step_is_limited = true, .seen = 8, .measured = 4);
}

TEST(a_whole_slurm_node_has_no_more_to_give) {
    assert_false(ACCESS(GRANTED(1), LISTS(1), SEES(1), .installed = 2).could_be_more);
    assert_true(ACCESS(ASKED(1), LISTS(1), SEES(1), .installed = 2).could_be_more);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_that_nothing_limits_sees_all_that_works),
        cmocka_unit_test(a_limit_must_reach_the_installed_gpus),
        cmocka_unit_test(without_a_count_only_a_whole_slurm_node_will_do),
        cmocka_unit_test(a_driver_that_shows_only_the_granted_gpus_may_hide_others),
        cmocka_unit_test(ranks_that_each_list_gpu_0_add_up),
        cmocka_unit_test(a_job_that_leaves_a_gpu_out_did_not_see_all),
        cmocka_unit_test(a_whole_slurm_node_has_no_more_to_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
