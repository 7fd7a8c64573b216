#include "spec/order.h"
#include "test.h"

static void assert_member(const json_t *object, const char *key, const char *expected) {
    g_autofree char *found = json_to_line(json_object_get(object, key));
    assert_string_equal(found, expected);
}

static json_t *parse(const char *key, const char *value, GError **error) {
    g_autofree char *text = g_strdup_printf("%s: %s", key, value);
    return order_parse("order.yaml", text, NULL, error);
}

TEST(clauses_become_plain_values) {
    static const char *const cases[][3] = {
        {"max_age", "30d", "2592000.0"},
        {"max_age", "12h", "43200.0"},
        {"max_age", "2w", "1209600.0"},
        {"max_age", "1y", "31536000.0"},
        {"max_age", "90 days", "7776000.0"},
        {"burn_in", "30min", "1800.0"},
        {"burn_in", "48 Hours", "172800.0"},
        {"burn_in", "01:30:00", "5400.0"},
        {"cpu", "9354", "\"9354\""},
        {"burn_in", "12 hrs", "43200.0"},
        {"cpu", "Intel®\u00a0Xeon® Gold  6326", "\"Intel Xeon Gold 6326\""},
        {"driver", "'570 '", "[\"570\"]"},
        {"driver", "3614.0 (HSA1.1,LC)", "[\"3614.0 (HSA1.1,LC)\"]"},
        {"mig", "Disabled", "\"off\""},
        {"mig", "enabled", "\"on\""},
        {"driver", "550.90", "[\"550.90\"]"},
        {"driver", "[550.90, 560]", "[\"550.90\",\"560\"]"},
        {"vbios", "96.00.74.00.01", "[\"96.00.74.00.01\"]"},
        {"mig", "off", "\"off\""},
        {"mig", "true", "\"on\""},
        {"max_temperature", "85", "85.0"},
        {"max_temperature", "85C", "85.0"},
        {"max_temperature", "85 °C", "85.0"},
        {"nic_rate", "400Gb/s", "400.0"},
        {"nic_rate", "400 Gb/sec", "400.0"},
        {"nic_rate", "200 Gbit/s", "200.0"},
        {"nic_rate", "100GbE", "100.0"},
        {"nic_rate", "2.5 gbps", "2.5"},
        {"nic_rate", "400G", "400.0"},
        {"max_spread", "100%", "1.0"},
        {"max_spread", "0.5", "0.5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) order = parse(cases[i][0], cases[i][1], &error);
        assert_string_equal(message_of(error), message_of(NULL));
        assert_member(order, cases[i][0], cases[i][2]);
    }
}

TEST(ambiguous_values_are_refused) {
    static const char *const cases[][3] = {
        {"max_age", "30", "needs a unit"},
        {"max_age", "3m", "not a length of time"},
        {"max_age", "0d", "more than zero"},
        {"burn_in", "48", "needs a unit"},
        {"max_temperature", "185F", "degrees Celsius"},
        {"max_temperature", "100 °F", "degrees Celsius"},
        {"max_temperature", "185", "degrees Celsius"},
        {"driver", "[]", "from 1 to 100 entries"},
        {"driver", "{at_least: 550}", "needs a single value"},
        {"driver", "R550", "not one version"},
        {"driver", "550.x", "not one version"},
        {"driver", "[535, '>=550']", "not one version"},
        {"driver", "550 or newer", "not one version"},
        {"driver", "550, 560", "[brackets]"},
        {"vbios", "96.00.7A, 96.00.89", "[brackets]"},
        {"cpu", "' '", "only spaces"},
        {"vbios", "[[a]]", "needs a single value"},
        {"nic_rate", "50GB/s", "such as 400Gb/s"},
        {"nic_rate", "400", "such as 400Gb/s"},
        {"nic_rate", "NDR", "such as 400Gb/s"},
        {"nics", "0", "nics"},
        {"mig", "7", "neither true nor false"},
        {"max_spread", "1", "write 1% or 100%"},
        {"max_spread", "1.0", "write 1% or 100%"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) order = parse(cases[i][0], cases[i][1], &error);
        assert_null(order);
        assert_contains(message_of(error), cases[i][0]);
        assert_contains(message_of(error), cases[i][2]);
    }
}

TEST(only_a_default_condition_is_null) {
    static const char *const cases[][2] = {
        {"host_cores: 1", "{\"host_cores\":1}"},
        {"host_cores: all", "{\"host_cores\":null}"},
        {"duration: 1s", "{\"duration\":1.0}"},
        {"host_share: 1", "{\"host_share\":null}"},
        {"sm_share: 50%", "{\"sm_share\":0.5}"},
        {"concurrency: node", "{\"concurrency\":\"node\"}"},
        {"concurrency: alone", "{\"concurrency\":null}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *rate =
            g_strdup_printf("{benchmark: stream, at_least: 80%%, %s}", cases[i][0]);
        g_autoptr(json_t) order = parse("rates", rate, NULL);
        assert_member(json_array_get(json_object_get(order, "rates"), 0), "conditions",
                      cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clauses_become_plain_values),
        cmocka_unit_test(ambiguous_values_are_refused),
        cmocka_unit_test(only_a_default_condition_is_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
