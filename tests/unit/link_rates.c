#include "api/pcie.h"
#include "store/writer.h"
#include "test.h"

#include <glib/gstdio.h>

TEST(the_view_and_the_program_agree_on_each_generation) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "a.db", NULL);
    Writer *writer = writer_open(path, schema_migrations, NULL);
    g_autoptr(json_t) rows = database_select(
        writer->database, "SELECT lane_gbs FROM link_rates ORDER BY generation", NULL, NULL);
    writer_close(writer);
    assert_int_equal(g_remove(path) || g_rmdir(folder), 0);

    // Beyond the view's last row, both give 0.
    for (size_t i = 0; i <= json_array_size(rows); i++)
        assert_near(json_number_at(json_array_get(rows, i), "lane_gbs"),
                    pcie_gbs((PcieLink){(int)i + 1, 1}), 1e-12);
    assert_near(pcie_gbs((PcieLink){6, 1}), 7.5625, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_and_the_program_agree_on_each_generation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
