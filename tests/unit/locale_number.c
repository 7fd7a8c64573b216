#include "base/locale_number.h"
#include "base/random.h"
#include "base/rates.h"
#include "test.h"

#include <inttypes.h>

TEST(numbers_read_as_spreadsheets_show_them) {
    static const struct {
        const char *text;
        char mark;
        double number;
    } numbers[] = {{"1200", 0, 1200},         {"1,200.5", 0, 1200.5},  {"1.200,5", 0, 1200.5},
                   {"1 200,5", 0, 1200.5},    {"1\u202f200", 0, 1200}, {"1'200.5", 0, 1200.5},
                   {"12,34,567", 0, 1234567}, {"0,125", 0, 0.125},     {"1,200", '.', 1200},
                   {"1,200", ',', 1.2},       {"1.200", ',', 1200},    {"1.200E+03", 0, 1200},
                   {"1.200E+03", ',', 1200},  {"4.4e-05", 0, 4.4e-5},  {"1,25", '.', 1.25}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        double number = 0;
        if (!locale_number_parse(numbers[i].text, numbers[i].mark, &number, NULL))
            fail_msg("'%s' was refused", numbers[i].text);
        assert_near(number, numbers[i].number, 0);
    }
}

TEST(what_is_no_number_or_could_be_two_is_refused) {
    static const char *const texts[] = {"",      "1,200", "1.200", "-1",    "nan", "inf", "0x10",
                                        "1e999", "1,2,3", "12 34", "1.2.3", "1-2", "1e",  "."};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        double number = 0;
        if (locale_number_parse(texts[i], 0, &number, NULL))
            fail_msg("'%s' was taken for %g", texts[i], number);
    }
}

TEST(prices_have_an_amount_and_a_currency) {
    static const struct {
        const char *text, *currency;
        char mark;
    } prices[] = {{"$1,200", "$"},        {"$1,200.00", "$"},         {"1.200,00 €", "EUR"},
                  {"1.200 €", "EUR"},     {"1.200,- €", "EUR"},       {"CHF 1'200", "CHF"},
                  {"US$ 1,200", "USD"},   {"$1,200 cad", "CAD", '.'}, {"1\u00a0200 zł", "PLN"},
                  {"£1,200", "GBP", ','}, {"1,200", "", '.'},         {"1.200", "", ','}};
    for (size_t i = 0; i < G_N_ELEMENTS(prices); i++) {
        Price price = {0};
        if (!price_parse(prices[i].text, prices[i].mark, &price, NULL))
            fail_msg("'%s' was refused", prices[i].text);
        assert_near(price.amount, 1200, 0);
        assert_string_equal(price.currency, prices[i].currency);
    }
}

TEST(a_bad_price_is_refused_with_the_cause) {
    static const struct {
        const char *text, *cause;
        char mark;
    } prices[] = {{"", "missing"},
                  {"-1200", "negative"},
                  {"$-1200", "negative"},
                  {"(1200)", "negative"},
                  {"0.00", "more than zero"},
                  {"1,200", "could be 1200 or 1.2"},
                  {"1.200", "could be 1200 or 1.2", '.'},
                  {"1,200 €", "could be 1200 or 1.2", ','},
                  {"€1200 USD", "mixed currencies"},
                  {"1.2 Mln", "not a price"},
                  {"$9k", "not a price"},
                  {"1200-1300", "not a number"}};
    for (size_t i = 0; i < G_N_ELEMENTS(prices); i++) {
        g_autoptr(GError) error = NULL;
        assert_false(price_parse(prices[i].text, prices[i].mark, &(Price){0}, &error));
        assert_contains(message_of(error), prices[i].cause);
    }
}

static char *spell(uint64_t cents, const char *thousands, char mark, bool has_decimals) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64, cents / 100);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert(text, at, thousands);
    if (has_decimals)
        g_string_append_printf(text, "%c%02d", mark, (int)(cents % 100));
    return g_string_free(text, false);
}

// Even where the sheet's other numbers point to the wrong decimal mark.
TEST(a_price_in_any_style_is_read_rightly_or_refused) {
    static const struct {
        const char *before, *thousands, *after;
        char mark;
    } styles[] = {{"", "", "", '.'},     {"", "", "", ','},           {"", ",", "", '.'},
                  {"", ".", "", ','},    {"$", ",", "", '.'},         {"", ".", " €", ','},
                  {"€", ",", "", '.'},   {"", "\u00a0", " EUR", ','}, {"CHF ", "’", "", '.'},
                  {"", ".", " USD", ','}};
    Random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        const size_t style = random_bits(&random) % G_N_ELEMENTS(styles);
        const bool has_decimals = random_bits(&random) % 2;
        const uint64_t range = UINT64_C(1) << (7 + random_bits(&random) % 30),
                       cents = (1 + random_bits(&random) % range) * (has_decimals ? 1 : 100);
        const char mark = ".,"[random_bits(&random) % 3];
        g_autofree char *number =
            spell(cents, styles[style].thousands, styles[style].mark, has_decimals);
        g_autofree char *text =
            g_strconcat(styles[style].before, number, styles[style].after, NULL);
        Price price = {0};
        const bool is_read = price_parse(text, mark, &price, NULL);
        if (is_read ? price.amount != (double)cents / 100
                    : has_decimals || mark == styles[style].mark)
            fail_msg("'%s' gave %.2f", text, price.amount);
    }
}

TEST(rates_convert_within_their_kind) {
    assert_near(rate_factor("TB/s", "GB/s"), 1e3, 0);
    assert_near(rate_factor("MBytes/sec", "GB/s"), 1e-3, 1e-18);
    assert_near(rate_factor("GiB/s", "GB/s"), 1.073741824, 1e-15);
    assert_near(rate_factor("GBPS", "GB/s"), 1, 0);
    assert_near(rate_factor("TFLOPS", "GFLOP/s"), 1e3, 0);
    assert_near(rate_factor("Gpixel/s", "Mpixel/s"), 1e3, 0);
    assert_near(rate_factor("Steps/s", "steps/s"), 1, 0);
    static const char *const others[] = {"Gb/s",   "Gb / s", "Gib/s",   "Gbps",
                                         "Gbit/s", "GB",     "GFLOP/s", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (rate_factor(others[i], "GB/s") != 0)
            fail_msg("'%s' was taken for bytes a second", others[i]);
}

TEST(a_time_is_that_of_one_operation) {
    assert_near(time_factor("ms"), 1e-3, 0);
    assert_near(time_factor("µs/step"), 1e-6, 0);
    assert_near(time_factor("Seconds per iteration"), 1, 0);
    assert_near(time_factor("hours"), 3600, 0);
    static const char *const others[] = {"ns/day", "s/1000 steps", "ms/GB", "steps/s", "GB/s", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (time_factor(others[i]) != 0)
            fail_msg("'%s' was taken for a time", others[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_as_spreadsheets_show_them),
        cmocka_unit_test(what_is_no_number_or_could_be_two_is_refused),
        cmocka_unit_test(prices_have_an_amount_and_a_currency),
        cmocka_unit_test(a_bad_price_is_refused_with_the_cause),
        cmocka_unit_test(a_price_in_any_style_is_read_rightly_or_refused),
        cmocka_unit_test(rates_convert_within_their_kind),
        cmocka_unit_test(a_time_is_that_of_one_operation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
