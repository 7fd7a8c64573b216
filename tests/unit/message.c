#include "report/message.h"
#include "base/hostlist.h"
#include "base/random.h"
#include "test.h"

#include <sqlite3.h>

// `values` are the members of a JSON object, with ' for ".
static char *render(const char *template, const char *values, GError **error) {
    g_autofree char *object = g_strdelimit(g_strdup_printf("{%s}", values), "'", '"');
    g_autoptr(json_t) message = json_loads(object, 0, NULL);
    assert_non_null(message);
    json_put(message, "template", json_string(template));
    g_autofree char *line = json_to_line(message);
    g_autoptr(json_t) cell = json_string(line);
    g_autoptr(json_t) sentence = message_render(cell, error);
    return g_strdup(json_string_value(sentence));
}

typedef struct {
    const char *template, *values, *expected;
} Example;

static void assert_examples(const Example *examples) {
    for (; examples->template; examples++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *found = render(examples->template, examples->values, &error);
        assert_string_equal(found ? found : message_of(error), examples->expected);
    }
}

TEST(numbers_have_four_digits_and_no_exponent) {
    assert_examples((const Example[]){
        {"{a} {b} {c} {d}", "'a': 7.0, 'b': 0.85, 'c': 1592.3, 'd': 12713.4", "7 0.85 1592 12710"},
        {"{a} {b} {c}", "'a': 1234567, 'b': -0.000012346, 'c': 0.0", "1234567 -0.00001235 0"},
        {"{a} {b} {c}", "'a': 9999.6, 'b': 6.999999999999993, 'c': 2.5e20",
         "10000 7 250000000000000000000"},
        {0}});
}

TEST(formats_add_their_units) {
    assert_examples((const Example[]){
        {"{a:share} {b:share} {c:share}", "'a': 0.105, 'b': 0.1, 'c': 3", "10.5% 10% 300%"},
        {"{a:share} {b:share}", "'a': 0.00042, 'b': -0.0526", "0.042% -5.3%"},
        {"{a:size}, {b:size}", "'a': 85017493504, 'b': 1024", "79.18 GiB, 1 KiB"},
        {"{a:time}, {b:time}, {c:time}", "'a': 24.4e-6, 'b': 200, 'c': 7200",
         "24.4 us, 3 min 20 s, 2 h"},
        {"{a:time}, {b:time}, {c:time}", "'a': 86400, 'b': 2592000, 'c': 94672800",
         "1 day, 30 days, 3 years"},
        {"{a:date}, {b:date}", "'a': '2026-12-26T09:46:12.000Z', 'b': 'some other day'",
         "2026-12-26, some other day"},
        {"{a:rate}, {b:rate}", "'a': 3062.4, 'b': 51.3, 'unit': 'GB/s'", "3.062 TB/s, 51.3 GB/s"},
        {"{a:rate}", "'a': 12713.4, 'unit': 'tokens/s'", "12710 tokens/s"},
        {"{a:money}, {b:money}", "'a': 2.4949, 'b': 123456.7, 'currency': 'EUR'",
         "2.49 EUR, 123457 EUR"},
        {"{a:money}", "'a': 999.7, 'currency': null", "1000"},
        {0}});
}

TEST(arrays_become_lists) {
#define TEN "'a': [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
    assert_examples((const Example[]){
        {"{a}; {b}; {c}", "'a': ['x'], 'b': ['x', 2], 'c': ['x', 'y', 0.5]",
         "x; x and 2; x, y and 0.5"},
        {"{a}", "'a': [1, 2, 3, 4, 5, 6, 7, 8]", "1, 2, 3, 4, 5, 6, 7 and 8"},
        {"{a}", TEN, "1, 2, 3, 4, 5, 6, 7, 8 and 2 more"},
        {"{a:list}", "'a': ['x', 'y', 'z']", "x, y, z"},
        {"{a:list}", TEN, "1, 2, 3, 4, 5, 6, 7, 8 and 2 more"},
        {"{a:clauses}", TEN, "1; 2; 3; 4; 5; 6; 7; 8; 9; 10"},
        {"{a:share}", "'a': [0.1, 0.2]", "10% and 20%"},
        {"{a:hosts}", "'a': ['node007', 'login', 'node003', 'node002', 'node004', 'node003']",
         "node[002-004,007],login"},
        {"{a:hosts}", "'a': ['n10', 'n9', 'n011', 'a1-ib', 'a2-ib', 'b1']",
         "a[1-2]-ib,b1,n[9-10,011]"},
        {0}});
}

TEST(nouns_follow_their_number) {
    assert_examples((const Example[]){
        {"{a|card|cards} {b|card|cards} {c|is|are}", "'a': 1, 'b': 0, 'c': 1.0", "card cards is"},
        {"node{a||s} node{b||s}", "'a': ['x'], 'b': ['x', 'y']", "node nodes"},
        {0}});
}

TEST(brackets_go_with_an_absent_value) {
    assert_examples((const Example[]){
        {"a[ {b}][ {c}][ {d}][ {e} {f}][ {f}]", "'b': null, 'c': [], 'e': '', 'f': 0", "a  0 0"},
        {"[{a}[, {b}].][{b}[{a}]][{b|x|y}]", "'a': 1", "1."},
        {"{a}, {b:share}, {c:hosts}", "'b': null, 'c': []", "unknown, unknown, unknown"},
        {"\\[\\{a\\}\\] \\n", "'a': 1", "[{a}] \\n"},
        {0}});
}

TEST(only_objects_are_rendered_again) {
    assert_examples((const Example[]){
        {"{a}", "'a': '{b} [ \\u007b', 'b': 1", "{b} [ {"},
        {"{a}", "'a': '{\\'template\\': \\'x\\'}'", "{\"template\": \"x\"}"},
        {"{a}.", "'a': [{'template': '{b} up', 'b': 2}, {'template': '{b} down'}], 'b': 9",
         "2 up and unknown down."},
        {0}});
    static const char *const others[] = {"plain {a}", "{\"a\": 1}", "{\"template\": 1}", "[1]", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(json_t) cell = json_string(others[i]);
        g_autoptr(json_t) shown = message_render(cell, NULL);
        assert_ptr_equal(shown, cell);
    }
}

TEST(a_malformed_template_is_named) {
    static const char *const templates[] = {
        "{a",    "a}",        "[a",         "a]",           "{}",     "{a b}",
        "{a|x}", "{a|x|y|z}", "{a:shares}", "[{b:shares}]", "{a{a}}", "[[[[[[[[[a]]]]]]]]]"};
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *found = render(templates[i], "'a': 1", &error);
        assert_null(found);
        assert_int_equal(error_kind(error), ERROR_INPUT);
        assert_contains(error->message, templates[i]);
    }
}

TEST(a_host_list_expands_to_its_names) {
    static const char *const patterns[] = {"n%d", "n%02d", "n%03d", "r1n%d", "gpu%d-ib", "login"};
    Random random = {11};
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
        for (uint64_t count = 1 + random_bits(&random) % 400; count > 0; count--) {
            char name[32];
            sqlite3_snprintf(sizeof name, name, patterns[random_bits(&random) % 6],
                             (int)(random_bits(&random) % 110));
            g_ptr_array_add(names, g_strdup(name));
            g_hash_table_add(distinct, names->pdata[names->len - 1]);
        }
        g_autofree char *list = hostlist_compress(names);
        g_autoptr(GPtrArray) again = hostlist_expand(list, NULL);
        assert_non_null(again);
        for (guint i = 0; i < again->len; i++)
            assert_true(g_hash_table_remove(distinct, again->pdata[i]));
        assert_int_equal(g_hash_table_size(distinct), 0);
    }
}

TEST(factors_and_percents_are_rounded) {
    assert_examples(
        (const Example[]){{"{a:times} {b:times} {c:times} {d:times}",
                           "'a': 1.043, 'b': 5.13, 'c': 23.4, 'd': 123.4", "1.04× 5.1× 23× 123×"},
                          {"{a:percent} {b:percent}", "'a': 0.104, 'b': 0.996", "10% 100%"},
                          {0}});
}

TEST(a_long_host_list_is_cut_and_counted) {
    assert_examples(
        (const Example[]){{"{a:some_hosts}", "'a': ['n01', 'n02', 'n03', 'n07']", "n[01-03,07]"},
                          {"{a:some_hosts}",
                           "'a': ['node001', 'node003', 'node005', 'node007', 'node009', "
                           "'node011', 'node013', 'node015', 'node017', 'node019']",
                           "node[001,003,005,007] and 6 more"},
                          {0}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_four_digits_and_no_exponent),
        cmocka_unit_test(formats_add_their_units),
        cmocka_unit_test(arrays_become_lists),
        cmocka_unit_test(factors_and_percents_are_rounded),
        cmocka_unit_test(a_long_host_list_is_cut_and_counted),
        cmocka_unit_test(nouns_follow_their_number),
        cmocka_unit_test(brackets_go_with_an_absent_value),
        cmocka_unit_test(only_objects_are_rendered_again),
        cmocka_unit_test(a_malformed_template_is_named),
        cmocka_unit_test(a_host_list_expands_to_its_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
