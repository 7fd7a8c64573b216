// Cuts the importers' fuzz inputs off at every byte.
#include "import/import.h"
#include "test.h"

// NULL if the text is refused.
static json_t *results_of(const Importer *importer, const char *text) {
    g_auto(ParsedFile) parsed;
    parsed_init(&parsed, "cut");
    if (!importer->read(text, &parsed, NULL) || parsed.results->len == 0)
        return NULL;
    json_t *results = json_array();
    for (size_t i = 0; i < parsed.results->len; i++)
        json_array_append_new(results, parsed_result(&parsed, i));
    return results;
}

static bool has_result(const json_t *figures, const json_t *result) {
    for (size_t i = 0; i < json_array_size(figures); i++)
        if (json_equal(json_array_get(figures, i), result))
            return true;
    return false;
}

// A cut that loses results may be accepted only if the text then ends as `undetectable_end`
// matches, like a shorter run.
static void try_cuts(const char *name, const char *undetectable_end) {
    g_autofree char *text = NULL;
    g_autofree char *path = g_build_filename(TESTS_DIR, "fuzz/inputs/import", name, NULL);
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    const Importer *importer = importer_for(text);
    assert_non_null(importer);
    g_autoptr(json_t) whole = results_of(importer, text);
    assert_non_null(whole);
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        g_autoptr(json_t) truncated = results_of(importer, text);
        for (size_t i = 0; i < json_array_size(truncated); i++)
            if (!has_result(whole, json_array_get(truncated, i)))
                fail_msg("%s has a wrong figure when cut at byte %zu", name, length);
        if (truncated && !json_equal(truncated, whole) &&
            !(undetectable_end && g_regex_match_simple(undetectable_end, text, 0, 0)))
            fail_msg("%s passes when cut at byte %zu", name, length);
    }
}

TEST(babelstream) {
    try_cuts("babelstream.txt", NULL);
}

TEST(clpeak) {
    try_cuts("clpeak.log", "(16 : [\\d.]+|Skipped|ptr +: [\\d.]+)\n\n\\z");
    try_cuts("clpeak_2.log", "(\\d|too old)\n\n\\z");
    try_cuts("clpeak_1.xml", NULL);
    try_cuts("clpeak_2.xml", NULL);
}

// A whole matrix counts without its line of sums.
TEST(nvbandwidth) {
    try_cuts("nvbandwidth.txt", "(SUM \\w+ \\d+\\.\\d\\d|8\\.00 +9\\.50|7\\.00 +N/A)\\s*\\z");
    try_cuts("nvbandwidth_totals.txt", "(_ce \\d+\\.\\d\\d|12\\.00 +13\\.00|Waived:)\\s*\\z");
    try_cuts("nvbandwidth.json", NULL);
}

TEST(gearshifft) {
    try_cuts("gearshifft.csv", NULL);
}

// A file may hold several runs.
TEST(nccl_tests) {
    try_cuts("nccl_tests.txt", "values : \\d+ (OK|FAILED)((?!nThread )[\\s\\S])*\\z");
    try_cuts("nccl_tests_old.txt", NULL);
}

// OSU prints nothing after its last row.
TEST(osu) {
    try_cuts("osu.txt", "(\\.\\d\\d|Pass)[\\d. ]*(\n((?!Test)\\D|\\d(?!\\d*\\s+\\d+\\.))*)?\\z");
}

TEST(ib_write_bw) {
    try_cuts("ib_write_bw.txt", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(babelstream), cmocka_unit_test(clpeak),     cmocka_unit_test(nvbandwidth),
        cmocka_unit_test(gearshifft),  cmocka_unit_test(nccl_tests), cmocka_unit_test(osu),
        cmocka_unit_test(ib_write_bw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
