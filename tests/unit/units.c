#include "base/units.h"
#include "base/random.h"
#include "base/text.h"
#include "test.h"

TEST(sizes_read_as_users_type_them) {
    static const struct {
        const char *text;
        uint64_t bytes;
    } sizes[] = {{"64MiB", 64 << 20}, {"64 MiB", 64 << 20}, {"64mib", 64 << 20},
                 {"64M", 64 << 20},   {"64MB", 64000000},   {"64\u00a0MiB", 64 << 20},
                 {"1e6", 1000000},    {"010", 10},          {"1.5GiB", 3U << 29},
                 {"4k", 4096},        {"1kb", 1000},        {"8TiB", UINT64_C(8) << 40}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        uint64_t bytes = 0;
        assert_true(parse_size(sizes[i].text, &bytes, NULL));
        assert_int_equal(bytes, sizes[i].bytes);
    }
}

TEST(what_is_no_size_is_refused) {
    static const char *const texts[] = {
        "",      "0",    "-1",    "1.5",   "0x10",   "nan",  "inf",
        "1e400", "1,5G", "1,000", "12 34", "64MiBs", "0.1B", "99999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        uint64_t bytes = 0;
        if (parse_size(texts[i], &bytes, NULL))
            fail_msg("'%s' was taken", texts[i]);
    }
}

TEST(times_need_their_unit) {
    double seconds = 0;
    assert_true(parse_time("500ms", &seconds, NULL));
    assert_near(seconds, 0.5, 0);
    assert_true(parse_time("10 MIN", &seconds, NULL));
    assert_near(seconds, 600, 0);
    assert_true(parse_time("2 hours", &seconds, NULL));
    assert_near(seconds, 7200, 0);
    assert_true(parse_time("12:00:00", &seconds, NULL));
    assert_near(seconds, 43200, 0);
    g_autoptr(GError) error = NULL;
    assert_false(parse_time("2", &seconds, &error));
    assert_contains(message_of(error), "needs a unit");
    assert_false(parse_time("0s", &seconds, NULL));
    assert_false(parse_time("12:00", &seconds, NULL));
}

TEST(shares_are_fractions_or_percentages) {
    double share = 0;
    assert_true(parse_share("0.5", &share, NULL));
    assert_near(share, 0.5, 0);
    assert_true(parse_share("0.5 %", &share, NULL));
    assert_near(share, 0.005, 0);
    assert_true(parse_share("100%", &share, NULL));
    assert_false(parse_share("50", &share, NULL));
    assert_false(parse_share("0%", &share, NULL));
}

TEST(an_exact_size_reads_back_the_same) {
    Random random = {7};
    for (int i = 0; i < 2000; i++) {
        const uint64_t bytes = (random_bits(&random) % 5000 + 1) << random_bits(&random) % 37;
        uint64_t again = 0;
        assert_true(parse_size(format_exact_size(bytes).text, &again, NULL));
        assert_int_equal(again, bytes);
    }
}

TEST(figures_are_written_for_people) {
    assert_string_equal(format_number(51.3).text, "51.30");
    assert_string_equal(format_number(66908.16).text, "66908");
    assert_string_equal(format_number(9.99999).text, "10.00");
    assert_string_equal(format_number(0.00012713).text, "0.0001271");
    assert_string_equal(format_number(-2e15).text, "-2000000000000000");
    assert_string_equal(format_number(0).text, "0");
    assert_string_equal(format_time(24.4e-6).text, "24.40 us");
    assert_string_equal(format_time(200).text, "3 min 20 s");
    assert_string_equal(format_time(7199).text, "2 h 0 min");
    assert_string_equal(format_size(85017493504).text, "79.18 GiB");
}

TEST(the_nearest_name_is_offered_only_when_near) {
    static const char *const names[] = {"size", "precision", "kernel", NULL};
    g_autoptr(GError) swapped = NULL;
    g_autoptr(GError) far = NULL;
    assert_int_equal(name_find("key", names, "Kernel", NULL), 2);
    assert_int_equal(name_find("key", names, "szie", &swapped), -1);
    assert_int_equal(name_find("key", names, "banana", &far), -1);
    assert_contains(message_of(swapped), "did you mean 'size'?");
    assert_string_equal(message_of(far), "unknown key 'banana' (choices: size, precision, kernel)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_read_as_users_type_them),
        cmocka_unit_test(what_is_no_size_is_refused),
        cmocka_unit_test(times_need_their_unit),
        cmocka_unit_test(shares_are_fractions_or_percentages),
        cmocka_unit_test(an_exact_size_reads_back_the_same),
        cmocka_unit_test(figures_are_written_for_people),
        cmocka_unit_test(the_nearest_name_is_offered_only_when_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
