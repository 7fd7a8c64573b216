#include "report/brief_text.h"
#include "report/wrap.h"
#include "test.h"

static void add(Brief *brief, const char *section, const char *const *columns,
                const char *const *cells) {
    g_autoptr(json_t) row = json_array();
    for (size_t i = 0; columns[i]; i++)
        json_array_append_new(row, json_string(cells[i]));
    brief_add(brief, section, NULL, columns, row);
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(a_brief_has_its_parts_in_order) {
    Brief *brief = brief_new("Is it fast?");
    add(brief, "next", LIST("a"), LIST("Run more."));
    add(brief, "rates", LIST("work", "empty", "best_rate"), LIST("64 MiB upload", "", "51.2 GB/s"));
    add(brief, "rates", LIST("work", "empty", "best_rate"),
        LIST("1024×1024 FP64 FFT, batch of 64", "", "5 TFLOP/s"));
    add(brief, "answer", LIST("a", "state"), LIST("No.", "fail"));
    add(brief, "answer", LIST("a", "state"), LIST("One is slow.", "pass"));
    add(brief, "scope", LIST("a"), LIST("One card."));
    g_autofree char *text = brief_text(brief, "Add --all for the full tables.", (Screen){40});
    assert_string_equal(text, "Is it fast?\nOne card.\n\nNo. One is slow.\n\n"
                              "Work                           Best rate\n"
                              "64 MiB upload                  51.2 GB/s\n"
                              "1024×1024 FP64 FFT, batch of   5 TFLOP/s\n"
                              "64\n\n"
                              "Next: Run more.\nAdd --all for the full tables.\n");
    g_autofree char *coloured =
        brief_text(brief, "Add --all for the full tables.", (Screen){40, true});
    assert_contains(coloured, "\033[1;31mNo. One is slow.\033[0m\n");
    brief_free(brief);
}

static char *random_text(GRand *random) {
    static const char *const pieces[] = {"a", "word",   " ",       " ",       "12 ", ",",
                                         "×", "日本語", "e\u0301", "\033[2J", "\n"};
    GString *text = g_string_new("x");
    for (int count = 1 << g_rand_int_range(random, 0, 9); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, false);
}

static Brief *random_brief(GRand *random) {
    static const char *const sections[] = {"scope", "answer", "cautions", "next",
                                           "one",   "two",    "three"};
    g_autofree char *question = random_text(random);
    Brief *brief = brief_new(question);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        const char *columns[] = {"a", "a_long_heading_of_many_words", "c", "d", "e", "f", NULL};
        columns[g_rand_int_range(random, 1, G_N_ELEMENTS(columns))] = NULL;
        for (int rows = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 7)); rows > 0;
             rows--) {
            g_auto(GStrv) cells = g_new0(char *, G_N_ELEMENTS(columns));
            for (size_t column = 0; columns[column]; column++)
                cells[column] = random_text(random);
            add(brief, sections[i], columns, (const char *const *)cells);
        }
    }
    return brief;
}

TEST(any_brief_fits_any_screen) {
    g_autoptr(GRand) random = g_rand_new_with_seed(14);
    for (int round = 0; round < 40; round++) {
        const Screen screen = {(size_t)g_rand_int_range(random, 40, 121)};
        Brief *brief = random_brief(random);
        g_autofree char *text = brief_text(brief, "Add --all for the full tables.", screen);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        assert_true(g_utf8_validate(text, -1, NULL));
        assert_null(strchr(text, '\033'));
        assert_in_range(g_strv_length(lines) - 1, 3, 50);
        for (char **line = lines; *line; line++)
            assert_in_range(display_width(*line), 0, screen.columns);
        brief_free(brief);
    }
}

TEST(rows_that_do_not_fit_are_counted) {
    Brief *brief = brief_new("Q");
    for (int i = 0; i < 100; i++)
        add(brief, "rows", LIST("a"), LIST("x"));
    g_autofree char *text = brief_text(brief, "Add --all for the full tables.", (Screen){120});
    assert_contains(text, "x\n(and 60 more rows)\n");
    brief_free(brief);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brief_has_its_parts_in_order),
        cmocka_unit_test(any_brief_fits_any_screen),
        cmocka_unit_test(rows_that_do_not_fit_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
