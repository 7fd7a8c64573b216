#include "store/reader.h"

#include "base/clock.h"
#include "store/lock.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    const char *path;
    const EmbeddedFile *migrations;
    DatabaseReadFn reader;
    void *context;
} ReadRequest;

static Database *copy_of(Database *original, GError **error) {
    g_autoptr(Database) copy = database_connect(original ? original->path : "a temporary database",
                                                NULL, SQLITE_OPEN_READWRITE, error);
    return copy && (!original || database_copy(original, copy, "main", error))
               ? g_steal_pointer(&copy)
               : NULL;
}

static bool prepare_copy(Database *copy, const EmbeddedFile *migrations, GError **error) {
    return schema_migrate(copy, migrations, error) && database_script(copy, "BEGIN", error);
}

Database *database_private_copy(Database *original, const EmbeddedFile *migrations,
                                GError **error) {
    g_autoptr(Database) copy = copy_of(original, error);
    return copy && prepare_copy(copy, migrations, error) ? g_steal_pointer(&copy) : NULL;
}

// Returns a string that changes with each commit. A file's time may be too coarse for that, so the
// string also has the count of commits in SQLite's header, which is the first page that a commit
// writes.
static char *version_of(const char *path) {
    enum { COUNTER_OFFSET = 24 };
    uint32_t commits = 0;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool counted = file >= 0 && pread(file, &commits, sizeof commits, COUNTER_OFFSET) > 0;
    if (file >= 0)
        close(file);
    g_autofree char *stamp = file_stamp(path);
    return g_strdup_printf("%s %u", stamp, counted ? commits : 0);
}

typedef struct {
    const char *path;
    char *version; // from before the file was opened
    double checked_at;
    bool has_changed;
} Watch;

static bool has_changed(Watch *watch) {
    g_autofree char *version = version_of(watch->path);
    watch->checked_at = clock_now();
    return watch->has_changed |= !g_str_equal(version, watch->version);
}

// SQLite calls this during a statement, and abandons the statement if the answer is not 0.
static int should_abandon(void *pointer) {
    Watch *watch = pointer;
    return watch->has_changed || (clock_now() - watch->checked_at > 0.1 && has_changed(watch));
}

// A read-only connection refuses a file with an unfinished commit, and never rolls that back.
static bool was_disturbed(Watch *watch, const Database *database) {
    return has_changed(watch) ||
           (database && sqlite3_extended_errcode(database->handle) == SQLITE_READONLY_ROLLBACK);
}

static bool begin_reading(Database *database, GError **error) {
    return database_script(database, "BEGIN; SELECT count(*) FROM sqlite_master", error);
}

static bool call_reader(const ReadRequest *request, Database *database, GError **error) {
    bool current = false;
    if (!schema_is_current(database, request->migrations, &current, error))
        return false;
    g_autoptr(Database) copy =
        current ? NULL : database_private_copy(database, request->migrations, error);
    return (current || copy) && request->reader(current ? database : copy, request->context, error);
}

// Takes no lock of any kind, so that no writer ever waits for this, however long it takes. Sets
// `needs_snapshot` if the outcome is void: the file changed, or could not be opened without locks.
static bool read_in_place(const ReadRequest *request, bool *needs_snapshot, GError **error) {
    g_autofree char *version = version_of(request->path);
    Watch watch = {request->path, version, clock_now()};
    g_autoptr(Database) database = database_connect_unlocked(request->path, error);
    *needs_snapshot = !database || !begin_reading(database, error);
    if (*needs_snapshot)
        return false;
    sqlite3_progress_handler(database->handle, 100000, should_abandon, &watch);
    const bool ok = call_reader(request, database, error);
    *needs_snapshot = has_changed(&watch);
    return ok;
}

static Database *copy_once(const char *path, bool *disturbed, GError **error) {
    g_autofree char *version = version_of(path);
    Watch watch = {path, version};
    g_autoptr(Database) file = database_connect(path, path, SQLITE_OPEN_READONLY, error);
    g_autoptr(Database) copy = file && begin_reading(file, error) ? copy_of(file, error) : NULL;
    *disturbed = was_disturbed(&watch, file);
    return *disturbed ? NULL : g_steal_pointer(&copy);
}

// While this process holds the writers' lock, a journal can only be that of a dead writer.
static bool roll_back_journal(const char *path, GError **error) {
    g_autoptr(Database) database = database_connect(path, path, SQLITE_OPEN_READWRITE, error);
    return database && database_script(database, "PRAGMA user_version", error);
}

// Holds the writers' lock only while it copies, and writers wait for that lock without limit. A
// user who may not write to the folder cannot take the lock, and just tries again.
static Database *take_snapshot(const char *path, GError **error) {
    enum { TRIES = 8 };
    g_autofree char *file = real_path(path);
    g_autoptr(Lock) lock = lock_new(file);
    if (lock_acquire(lock, NULL)) {
        lock_keep_alive(lock);
        if (!roll_back_journal(path, error))
            return NULL;
    }
    for (int try = 1; try <= TRIES; try++) {
        bool disturbed = false;
        Database *copy = copy_once(path, &disturbed, error);
        if (!disturbed)
            return copy;
        g_clear_error(error);
        g_usleep((gulong)try * 20000);
    }
    FAIL(error, ERROR_FAILED,
         "%s is being written, or its writer died in a commit; try again, or run the command as a "
         "user who can write to its folder",
         path);
    return NULL;
}

bool database_read(const char *path, const EmbeddedFile *migrations, DatabaseReadFn reader,
                   void *context, GError **error) {
    const ReadRequest request = {path, migrations, reader, context};
    if (!schema_check(path, false, migrations, error))
        return false;
    bool needs_snapshot = false;
    const bool ok = read_in_place(&request, &needs_snapshot, error);
    if (!needs_snapshot)
        return ok;
    g_clear_error(error);
    g_autoptr(Database) snapshot = take_snapshot(path, error);
    return snapshot && prepare_copy(snapshot, migrations, error) &&
           reader(snapshot, context, error);
}
