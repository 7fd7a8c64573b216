// Opening a database: telling ours from others, and migrating.
#include "store/database.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

extern const EmbeddedFile schema_views[];

enum {
    APPLICATION_ID = 0x47505556, // "GPUV"
    PATIENCE_MILLISECONDS = 60000,
};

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

static bool require_known_format(const char *path, int64_t format, int64_t newest, GError **error) {
    return format <= newest ||
           FAIL(error, ERROR_INPUT,
                "%s is from a newer gpuvet: its format is %d, and this one reads up to %d", path,
                (int)format, (int)newest);
}

static bool inspect(const char *path, DatabaseMode mode, int64_t newest, GError **error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && errno == ENOENT && path[0])
        return mode == DATABASE_WRITE ||
               FAIL(error, ERROR_INPUT, "there is no database %s; name one with --db, or run a job",
                    path);
    Header header = {0};
    if (!exists || (S_ISREG(status.st_mode) && !read_header(path, &header)))
        return FAIL(error, ERROR_INPUT, "cannot read '%s': %s", path, g_strerror(errno));
    if (S_ISREG(status.st_mode) && status.st_size == 0 && mode == DATABASE_WRITE)
        return true;
    if (!header.is_sqlite || header.application_id != APPLICATION_ID)
        return FAIL(error, ERROR_INPUT, "%s is not a gpuvet database", path);
    return require_known_format(path, header.format, newest, error);
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

// `file` is NULL for a private database that vanishes when closed.
static Database *connect_to(const char *path, const char *file, int flags, GError **error) {
    g_autoptr(Database) database = g_new(Database, 1);
    *database = (Database){.path = g_strdup(path),
                           .statements = g_hash_table_new_full(NULL, NULL, NULL, finalize)};
    // With a folder in front, ":memory:" and "file:x" are plain names of files.
    g_autofree char *name = g_strconcat(!file || g_path_is_absolute(file) ? "" : "./", file, NULL);
    if (sqlite3_open_v2(name, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        database_fail(database, error);
        return NULL;
    }
    sqlite3_busy_timeout(database->handle, PATIENCE_MILLISECONDS);
    return g_steal_pointer(&database);
}

void database_close(Database *database) {
    g_hash_table_unref(database->statements);
    sqlite3_close(database->handle);
    g_free(database->path);
    g_free(database);
}

static bool read_format(Database *database, int64_t newest, int64_t *format, GError **error) {
    return database_run(database, "PRAGMA user_version", NULL, format, error) &&
           require_known_format(database->path, *format, newest, error);
}

static bool apply_migrations(Database *database, const EmbeddedFile *migrations, int64_t newest,
                             GError **error) {
    int64_t format = 0;
    if (!read_format(database, newest, &format, error))
        return false;
    if (format == newest)
        return true;
    for (; format < newest; format++)
        if (!database_script(database, migrations[format].text, error))
            return false;
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, (int)newest);
    return database_script(database, schema_views[0].text, error) &&
           database_script(database, stamp, error);
}

// All or nothing, and under the write lock, since two runs may start at once.
static bool migrate(Database *database, const EmbeddedFile *migrations, int64_t newest,
                    GError **error) {
    return database_begin(database, error) &&
           database_end(database, apply_migrations(database, migrations, newest, error), error);
}

// A run that was killed during a commit leaves a journal, which only a writer may roll back.
static void recover(const char *path) {
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    if (!g_file_test(journal, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(Database) writer = connect_to(path, path, SQLITE_OPEN_READWRITE, NULL);
    if (writer)
        database_script(writer, "PRAGMA user_version", NULL);
}

static Database *private_copy(Database *original, GError **error) {
    g_autoptr(Database) copy = connect_to(original->path, NULL, SQLITE_OPEN_READWRITE, error);
    if (!copy)
        return NULL;
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", original->handle, "main");
    const bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    if (sqlite3_backup_finish(backup) == SQLITE_OK && copied)
        return g_steal_pointer(&copy);
    database_fail(copy, error);
    return NULL;
}

// An older file is migrated as a copy, so that the gpuvet that wrote it can still open it.
static Database *open_to_read(const char *path, const EmbeddedFile *migrations, int64_t newest,
                              GError **error) {
    recover(path);
    g_autoptr(Database) database = connect_to(path, path, SQLITE_OPEN_READONLY, error);
    int64_t format = 0;
    if (!database || !read_format(database, newest, &format, error) ||
        !database_script(database, "SELECT count(*) FROM sqlite_master", error))
        return NULL;
    if (format == newest)
        return g_steal_pointer(&database);
    g_autoptr(Database) copy = private_copy(database, error);
    return copy && migrate(copy, migrations, newest, error) ? g_steal_pointer(&copy) : NULL;
}

Database *database_open(const char *path, DatabaseMode mode, const EmbeddedFile *migrations,
                        GError **error) {
    int64_t newest = 0;
    while (migrations[newest].name)
        newest++;
    if (!inspect(path, mode, newest, error))
        return NULL;
    if (mode == DATABASE_READ)
        return open_to_read(path, migrations, newest, error);
    g_autoptr(Database) database =
        connect_to(path, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    return database && migrate(database, migrations, newest, error) &&
                   database_script(database, "PRAGMA foreign_keys = ON", error)
               ? g_steal_pointer(&database)
               : NULL;
}
