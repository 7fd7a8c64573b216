#include "store/gpu_names.h"
#include "base/files.h"
#include "store/gpu_models.h"
#include "test.h"

extern const EmbeddedFile schema_catalogue[];

static json_t *shipped_cards(void) {
    json_t *cards = gpu_models_parse("catalogue.csv", schema_catalogue[0].text, NULL);
    assert_true(json_array_size(cards) >= 100);
    return cards;
}

static void assert_finds(const json_t *cards, const char *name, const char *expected) {
    const char *found = json_text_at(gpu_model_find(cards, name, NULL), "gpu");
    if (!g_str_equal(found, expected))
        fail_msg("'%s' finds '%s', not '%s'", name, found, expected);
}

TEST(every_name_and_alias_finds_its_own_card) {
    g_autoptr(json_t) cards = shipped_cards();
    for (size_t i = 0; i < json_array_size(cards); i++) {
        const json_t *card = json_array_get(cards, i);
        const char *name = json_text_at(card, "gpu");
        assert_true(json_text_at(card, "source")[0]);
        assert_finds(cards, name, name);
        // With the vendor before it, it is no longer found by its exact spelling.
        g_autofree char *long_name = g_strjoin(" ", json_text_at(card, "vendor"), name, NULL);
        assert_finds(cards, long_name, name);
        g_auto(GStrv) aliases = g_strsplit(json_text_at(card, "aliases"), "|", -1);
        for (char **alias = aliases; *alias; alias++)
            if (!g_str_equal(*alias, "TITAN X")) // is there to make that name ambiguous
                assert_finds(cards, *alias, name);
    }
}

TEST(names_match_as_typed_and_as_drivers_report_them) {
    static const char *const names[][2] = {
        {"gtx980ti", "GeForce GTX 980 Ti"},
        {"GeForce 980 Ti", "GeForce GTX 980 Ti"},
        {"RTX 2080Ti", "GeForce RTX 2080 Ti"},
        {"GV100", "Quadro GV100"},
        {"quadro fx4600", "Quadro FX 4600"},
        {"8800gtx", "GeForce 8800 GTX"},
        {"NVIDIA H100 80GB HBM3", "H100 SXM"},
        {"H100 SXM5 80GB HBM3", "H100 SXM"},
        {"NVIDIA® H100 NVL Tensor Core GPU", "H100 NVL"},
        {"NVIDIA A100 80GB PCIe", "A100 PCIe 80GB"},
        {"A100-PCIE-40GB", "A100 PCIe 40GB"},
        {"NVIDIA A100-SXM4-80GB", "A100 SXM4 80GB"},
        {"Tesla V100-SXM2-16GB", "Tesla V100 SXM2"},
        {"Tesla V100-SXM2-32GB", "Tesla V100 SXM2 32GB"},
        {"Tesla P100-PCIE-16GB", "Tesla P100 PCIe 16GB"},
        {"Tesla P100-SXM2-16GB", "Tesla P100 SXM2"},
        {"NVIDIA RTX 6000 Ada Generation", "RTX 6000 Ada"},
        {"NVIDIA GeForce RTX 4070 Ti SUPER", "GeForce RTX 4070 Ti Super"},
        {"NVIDIA\u00a0L40S", "L40S"},
        {"AMD Radeon (TM) RX 480 Graphics", "Radeon RX 480"},
        {"Intel(R) Arc(TM) B580 Graphics", "Arc B580"},
        {"mi300x", "Instinct MI300X"}};
    g_autoptr(json_t) cards = shipped_cards();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_finds(cards, names[i][0], names[i][1]);
}

TEST(a_name_of_several_cards_or_of_another_gives_candidates) {
    static const char *const names[][2] = {{"H100", "H100 PCIe"},
                                           {"A100", "A100 SXM4 80GB"},
                                           {"A100 80GB", "A100 PCIe 80GB"},
                                           {"TITAN X", "TITAN X (Pascal)"},
                                           {"RTX 6000", "RTX 6000 Ada"},
                                           {"Quadro 6000", "Quadro RTX 6000"},
                                           {"GeForce 8800", "GeForce 8800 GTX"},
                                           {"GTX 570", "Radeon RX 570"},
                                           {"RTX 3080 12GB", "GeForce RTX 3080"},
                                           {"A100-SXM4-40GB MIG 7g.40gb", "A100 SXM4 40GB"},
                                           {"NVIDIA GeForce RTX 4090 Laptop GPU", "RTX 4090"},
                                           {"RTX 4090 笔记本", "RTX 4090"},
                                           {"GeForce RTX 2080 with Max-Q Design", "RTX 2080"},
                                           {"GeForce GTX 980M", "GTX 980"},
                                           {"NVIDIA", "gpuvet catalogue"},
                                           {"H100 SXM\xff", "gpuvet catalogue"}};
    g_autoptr(json_t) cards = shipped_cards();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        if (gpu_model_find(cards, names[i][0], &error))
            fail_msg("'%s' finds a card", names[i][0]);
        assert_contains(message_of(error), names[i][1]);
    }
}

// A near miss must not stand in for a card that the catalogue lacks.
TEST(no_card_answers_to_the_name_of_another) {
    g_autoptr(json_t) cards = shipped_cards();
    for (size_t i = 0; i < json_array_size(cards); i++) {
        g_autoptr(json_t) others = json_copy(cards);
        json_array_remove(others, i);
        assert_finds(others, json_text_at(json_array_get(cards, i), "gpu"), "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_name_and_alias_finds_its_own_card),
        cmocka_unit_test(names_match_as_typed_and_as_drivers_report_them),
        cmocka_unit_test(a_name_of_several_cards_or_of_another_gives_candidates),
        cmocka_unit_test(no_card_answers_to_the_name_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
