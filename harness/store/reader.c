#include "store/reader.h"

#include "store/lock.h"

typedef struct {
    const char *path;
    const EmbeddedFile *migrations;
    DatabaseReadFn reader;
    void *context;
} ReadRequest;

Database *database_private_copy(Database *original, const EmbeddedFile *migrations,
                                GError **error) {
    g_autoptr(Database) copy = database_connect(original ? original->path : "a temporary database",
                                                NULL, SQLITE_OPEN_READWRITE, error);
    return copy && (!original || database_copy(original, copy, "main", error)) &&
                   schema_migrate(copy, migrations, error) && database_script(copy, "BEGIN", error)
               ? g_steal_pointer(&copy)
               : NULL;
}

static bool call_reader(const ReadRequest *request, Database *database, GError **error) {
    bool current = false;
    if (!database_script(database, "BEGIN; SELECT count(*) FROM sqlite_master", error) ||
        !schema_is_current(database, request->migrations, &current, error))
        return false;
    g_autoptr(Database) copy =
        current ? NULL : database_private_copy(database, request->migrations, error);
    return (current || copy) && request->reader(current ? database : copy, request->context, error);
}

// The connection is read-only, so it can never take a live journal for a crashed writer's.
// `disturbed` is set if the file was not at rest.
static bool read_once(const ReadRequest *request, bool *disturbed, GError **error) {
    g_autofree char *before = file_stamp(request->path);
    g_autoptr(Database) database =
        database_connect(request->path, request->path, SQLITE_OPEN_READONLY, error);
    const bool ok = database && call_reader(request, database, error);
    g_autofree char *after = file_stamp(request->path);
    *disturbed =
        !g_str_equal(before, after) ||
        (database && sqlite3_extended_errcode(database->handle) == SQLITE_READONLY_ROLLBACK);
    return ok;
}

// With the writers' lock held, a journal can only be that of a dead one.
static bool roll_back_journal(const char *path, GError **error) {
    g_autoptr(Database) database = database_connect(path, path, SQLITE_OPEN_READWRITE, error);
    return database && database_script(database, "PRAGMA user_version", error);
}

bool database_read(const char *path, const EmbeddedFile *migrations, DatabaseReadFn reader,
                   void *context, GError **error) {
    enum { TRIES = 8 };
    const ReadRequest request = {path, migrations, reader, context};
    if (!schema_check(path, false, migrations, error))
        return false;
    g_autofree char *file = real_path(path);
    g_autoptr(Lock) lock = lock_new(file);
    // A reader takes the writers' lock only after a disturbed read. A reader without write
    // permission cannot take the lock, and just tries again.
    for (int try = 1; try <= TRIES; try++) {
        if (try > 1 && !lock_is_held(lock) && lock_acquire(lock, NULL)) {
            lock_keep_alive(lock);
            if (!roll_back_journal(path, error))
                return false;
        }
        bool disturbed = false;
        const bool ok = read_once(&request, &disturbed, error);
        if (!disturbed)
            return ok;
        g_clear_error(error);
        g_usleep((gulong)(try - 1) * 20000);
    }
    return FAIL(error, ERROR_FAILED,
                "%s is being written, or its writer died in a commit; try again, or run the "
                "command as a user who can write to its folder",
                path);
}
