#include "store/atomic_update.h"

#include "store/lock.h"
#include "store/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// A draft needs no journal, and is synced once, before it is put in place.
static Database *start_draft(const char *path, const char *draft, GError **error) {
    unlink(draft);
    g_autoptr(Database) copy =
        database_connect(path, draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    return copy && database_script(copy,
                                   "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA "
                                   "cache_size = -65536",
                                   error)
               ? g_steal_pointer(&copy)
               : NULL;
}

static bool put_in_place(const char *draft, const char *file, GError **error) {
    struct stat old;
    // The draft gets the old file's group. Only a member of that group may set it, so EPERM is no
    // error.
    if (stat(file, &old) == 0 &&
        (chown(draft, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid) == 0 || errno == EPERM))
        chmod(draft, old.st_mode & 0777);
    const int descriptor = open(draft, O_RDONLY | O_CLOEXEC);
    const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0)
        close(descriptor);
    return (synced && rename(draft, file) == 0) ||
           FAIL(error, ERROR_FAILED, "cannot replace %s: %s", file, g_strerror(errno));
}

static bool fill_draft(const char *path, const char *file, Database *copy, Database **guard,
                       GError **error) {
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return true;
    // The guard rolls back a dead writer's journal, and keeps out writers that are not gpuvet.
    *guard = database_connect(path, file, SQLITE_OPEN_READWRITE, error);
    int64_t pages = 0;
    if (!*guard || !database_run(*guard, "PRAGMA page_count", NULL, &pages, error))
        return false;
    g_autoptr(Database) original = database_connect(path, file, SQLITE_OPEN_READONLY, error);
    return pages == 0 || (original && database_begin(*guard, error) &&
                          database_copy(original, copy, "main", error));
}

static bool update_copy(const char *path, const char *file, const Lock *lock, UpdateFn update,
                        void *context, GError **error) {
    g_autofree char *draft = g_strconcat(file, "-draft", NULL);
    g_autoptr(Database) guard = NULL;
    g_autoptr(Database) copy = start_draft(path, draft, error);
    const bool updated = copy && fill_draft(path, file, copy, &guard, error) &&
                         schema_migrate(copy, schema_migrations, error) &&
                         update(copy, context, error);
    g_clear_pointer(&copy, database_close);
    // Without the lock, the draft may be the next writer's by now, and must be left alone.
    if (!lock_check_held(lock, updated ? error : NULL))
        return false;
    if (updated && put_in_place(draft, file, error))
        return true;
    unlink(draft);
    return false;
}

bool database_update_atomic(const char *path, bool wait, UpdateFn update, void *context,
                            GError **error) {
    if (!schema_check(path, true, schema_migrations, error))
        return false;
    g_autofree char *file = real_path(path);
    g_autoptr(Lock) lock = lock_new(file);
    if (!(wait ? lock_acquire(lock, error) : lock_try(lock)))
        return !wait;
    lock_keep_alive(lock);
    return update_copy(path, file, lock, update, context, error);
}

static bool copy_to_draft(Database *database, void *draft, GError **error) {
    g_autoptr(Database) copy = start_draft(draft, draft, error);
    return copy && database_copy(database, copy, "main", error);
}

bool database_publish(const char *path, const char *to, GError **error) {
    g_autofree char *draft = g_strconcat(to, "-draft", NULL);
    return database_read(path, schema_migrations, copy_to_draft, draft, error) &&
           put_in_place(draft, to, error);
}
