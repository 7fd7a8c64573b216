#include "store/reader.h"
#include "store/writer.h"
#include "test.h"

#include <glib/gstdio.h>

typedef struct {
    char *folder, *path;
    EmbeddedFile next[16]; // today's migrations, and one more
    size_t count;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->folder = g_dir_make_tmp(NULL, NULL);
    fixture->path = g_build_filename(fixture->folder, "a.db", NULL);
    for (; schema_migrations[fixture->count].name; fixture->count++)
        fixture->next[fixture->count] = schema_migrations[fixture->count];
    fixture->next[fixture->count] =
        (EmbeddedFile){"next", "ALTER TABLE offer ADD COLUMN racks INTEGER DEFAULT 7"};
    g_autoptr(Writer) writer = writer_open(fixture->path, schema_migrations, NULL);
    return !database_script(
        writer->database,
        "INSERT INTO offer (name, gpu, gpus, servers, price) VALUES ('a', 'b', 1, 1, 9)", NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    const int failed = g_remove(fixture->path) || g_rmdir(fixture->folder);
    g_free(fixture->path);
    g_free(fixture->folder);
    g_free(fixture);
    return failed;
}

typedef struct {
    const char *sql;
    int64_t answer;
} Query;

static bool run_query(Database *database, void *query, GError **error) {
    return database_run(database, ((Query *)query)->sql, NULL, &((Query *)query)->answer, error);
}

static int64_t query_number(const Fixture *fixture, const EmbeddedFile *migrations,
                            const char *sql) {
    g_autoptr(GError) error = NULL;
    Query query = {sql, -1};
    if (!database_read(fixture->path, migrations, run_query, &query, &error))
        fail_msg("%s", message_of(error));
    return query.answer;
}

static void a_writer_migrates_and_keeps_the_rows(void **state) {
    const Fixture *fixture = *state;
    writer_close(writer_open(fixture->path, fixture->next, NULL));
    assert_int_equal(query_number(fixture, fixture->next, "SELECT racks FROM offer"), 7);
    assert_int_equal(query_number(fixture, fixture->next, "SELECT price FROM offers"), 9);
    g_autoptr(GError) error = NULL;
    assert_null(writer_open(fixture->path, schema_migrations, &error));
    assert_contains(message_of(error), "from a newer gpuvet");
}

static void a_reader_migrates_only_a_copy(void **state) {
    const Fixture *fixture = *state;
    assert_int_equal(query_number(fixture, fixture->next, "SELECT racks FROM offer"), 7);
    assert_int_equal(query_number(fixture, schema_migrations, "PRAGMA user_version"),
                     fixture->count);
}

static void a_failed_migration_changes_nothing(void **state) {
    Fixture *fixture = *state;
    fixture->next[fixture->count].text = "DELETE FROM offer; SELECT nonsense";
    assert_null(writer_open(fixture->path, fixture->next, NULL));
    assert_int_equal(query_number(fixture, schema_migrations, "SELECT price FROM offers"), 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_writer_migrates_and_keeps_the_rows, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_reader_migrates_only_a_copy, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failed_migration_changes_nothing, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
