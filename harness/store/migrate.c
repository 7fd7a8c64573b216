#include "store/migrate.h"

#include "store/catalogue.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const EmbeddedFile schema_views[];

enum { APPLICATION_ID = 0x47505556 }; // "GPUV"

typedef struct {
    bool is_sqlite;
    uint32_t application_id, format;
} Header;

static uint32_t big_endian(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Reads the bytes directly. SQLite would recover another program's journal, and so change its file.
static bool read_header(const char *path, Header *header) {
    static const char magic[] = "SQLite format 3";
    unsigned char bytes[100] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const bool whole = fread(bytes, sizeof bytes, 1, file) == 1;
    fclose(file);
    *header = (Header){.is_sqlite = whole && memcmp(bytes, magic, sizeof magic) == 0,
                       .format = big_endian(bytes + 60),
                       .application_id = big_endian(bytes + 68)};
    return true;
}

bool is_sqlite_file(const char *path) {
    Header header;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && read_header(path, &header) &&
           header.is_sqlite;
}

static int64_t newest_format(const EmbeddedFile *migrations) {
    int64_t count = 0;
    while (migrations[count].name)
        count++;
    return count;
}

static bool require_known_format(const char *path, int64_t format, int64_t newest, GError **error) {
    return (format >= 0 && format <= newest) ||
           FAIL(error, ERROR_INPUT,
                "%s is from a newer gpuvet: its format is %d, and this one reads up to %d", path,
                (int)format, (int)newest);
}

bool schema_check(const char *path, bool for_writing, const EmbeddedFile *migrations,
                  GError **error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && errno == ENOENT && path[0]) {
        g_autofree char *folder = g_path_get_dirname(path);
        return for_writing
                   ? g_file_test(folder, G_FILE_TEST_IS_DIR) ||
                         FAIL(error, ERROR_INPUT, "there is no folder %s for the database", folder)
                   : FAIL(error, ERROR_INPUT, "there is no database %s", path);
    }
    Header header = {0};
    if (!exists || (S_ISREG(status.st_mode) && !read_header(path, &header)))
        return FAIL(error, ERROR_INPUT, "cannot read '%s': %s", path, g_strerror(errno));
    const bool is_new = S_ISREG(status.st_mode) && status.st_size == 0 && for_writing;
    if (!is_new && (!header.is_sqlite || header.application_id != APPLICATION_ID))
        return FAIL(error, ERROR_INPUT, "%s is not a gpuvet database", path);
    // The mode counts even for root: it is how a user says that a file is to stay as it is.
    return require_known_format(path, header.format, newest_format(migrations), error) &&
           (!for_writing || ((status.st_mode & 0222) && access(path, W_OK) == 0) ||
            FAIL(error, ERROR_FAILED, "cannot write %s: it is read-only", path));
}

static bool read_format(Database *database, const EmbeddedFile *migrations, int64_t *format,
                        GError **error) {
    return database_run(database, "PRAGMA user_version", NULL, format, error) &&
           require_known_format(database->path, *format, newest_format(migrations), error);
}

bool schema_is_current(Database *database, const EmbeddedFile *migrations, bool *current,
                       GError **error) {
    int64_t format = 0;
    const bool is_readable = read_format(database, migrations, &format, error);
    *current = format == newest_format(migrations);
    return is_readable;
}

static bool apply_migrations(Database *database, const EmbeddedFile *migrations, GError **error) {
    int64_t format = 0;
    if (!read_format(database, migrations, &format, error))
        return false;
    if (!migrations[format].name)
        return true;
    for (; migrations[format].name; format++)
        if (!database_script(database, migrations[format].text, error))
            return false;
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, (int)format);
    for (const EmbeddedFile *views = schema_views; views->name; views++)
        if (!database_script(database, views->text, error))
            return false;
    return catalogue_install(database, error) && database_script(database, stamp, error);
}

bool schema_migrate(Database *database, const EmbeddedFile *migrations, GError **error) {
    return database_begin(database, error) &&
           database_end(database, apply_migrations(database, migrations, error), error) &&
           database_script(database, "PRAGMA foreign_keys = ON", error);
}
