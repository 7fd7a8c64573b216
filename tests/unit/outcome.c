// What an outcome keeps when its case fails, or is skipped for another member of its group.
#include "api/outcome.h"
#include "test.h"

static Outcome *outcome_of_a_lost_card(void) {
    Outcome *outcome = g_new0(Outcome, 1);
    outcome->sample_count = 1;
    outcome_add_metric(outcome, "xid_events", 1, "count");
    outcome_add_fact(outcome, "xids", "79");
    outcome_add_evidence_metric(outcome, "memory_errors", 2, "count");
    outcome_add_flag(outcome, "throttled");
    outcome_add_flag(outcome, "gpu_lost");
    return outcome;
}

TEST(a_failure_keeps_only_the_evidence) {
    g_autofree Outcome *outcome = outcome_of_a_lost_card();
    outcome_fail(outcome, ERROR_WRONG, "a wrong read");
    assert_int_equal(outcome->status, STATUS_WRONG);
    assert_int_equal(outcome->sample_count, 0);
    assert_int_equal(outcome->fact_count, 0);
    assert_int_equal(outcome->metric_count, 1);
    assert_string_equal(outcome->metrics[0].name, "memory_errors");
}

TEST(a_skip_for_the_group_keeps_what_the_sensors_found) {
    g_autofree Outcome *outcome = outcome_of_a_lost_card();
    outcome_overrule(outcome, ERROR_GROUP_ENDED, "another member failed");
    assert_int_equal(outcome->status, STATUS_SKIPPED);
    assert_int_equal(outcome->sample_count, 0);
    assert_string_equal(outcome->flags, "gpu_lost");
    assert_int_equal(outcome->fact_count, 1);
    assert_int_equal(outcome->metric_count, 2);
    assert_string_equal(outcome->metrics[0].name, "xid_events");
    assert_string_equal(outcome->metrics[1].name, "memory_errors");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_keeps_only_the_evidence),
        cmocka_unit_test(a_skip_for_the_group_keeps_what_the_sensors_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
