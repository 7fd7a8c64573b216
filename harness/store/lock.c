#include "store/lock.h"

#include "base/clock.h"
#include "base/identity.h"
#include "base/interrupt.h"
#include "base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

struct Lock {
    char *path, *folder, *own_name, *own_file;
    mode_t mode; // the parent folder's, so that all who may write there can clear the lock
    bool held;
    GThread *heartbeat;
    GAsyncQueue *stop_heartbeat;
};

Lock *lock_new(const char *path) {
    Lock *lock = g_new0(Lock, 1);
    lock->path = g_strdup(path);
    lock->folder = g_strconcat(path, ".lock", NULL);
    lock->own_name = process_id();
    lock->own_file = g_build_filename(lock->folder, lock->own_name, NULL);
    g_autofree char *around = g_path_get_dirname(path);
    struct stat status;
    lock->mode = stat(around, &status) == 0 ? (status.st_mode & 0777) | 0700 : 0700;
    return lock;
}

void lock_free(Lock *lock) {
    lock_release(lock);
    g_free(lock->path);
    g_free(lock->folder);
    g_free(lock->own_name);
    g_free(lock->own_file);
    g_free(lock);
}

static char *other_holder(const Lock *lock) {
    g_autoptr(GDir) folder = g_dir_open(lock->folder, 0, NULL);
    const char *name = NULL;
    while (folder && (name = g_dir_read_name(folder)) && g_str_equal(name, lock->own_name))
        continue;
    return g_strdup(name);
}

// Removes only that holder's file, so a lock that has changed hands meanwhile is safe.
static bool evict(const Lock *lock, const char *holder) {
    g_autofree char *file = g_build_filename(lock->folder, holder, NULL);
    return (!holder || unlink(file) == 0 || errno == ENOENT) &&
           (rmdir(lock->folder) == 0 || errno == ENOENT || errno == ENOTEMPTY || errno == EEXIST);
}

// Returns 0 on success, EEXIST if another process holds the lock, or another errno. An empty folder
// belongs to nobody, so the lock is won by the process whose file is alone in it.
static int attempt(Lock *lock) {
    if (mkdir(lock->folder, 0777) != 0)
        return errno;
    chmod(lock->folder, lock->mode);
    const int file = open(lock->own_file, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    const int problem = file < 0 ? errno : 0;
    if (file >= 0)
        close(file);
    g_autofree char *rival = other_holder(lock);
    lock->held = !problem && !rival;
    if (lock->held)
        return 0;
    evict(lock, lock->own_name);
    return problem && problem != ENOENT ? problem : EEXIST;
}

// Also sets `holder` to the process that holds the lock and may be alive.
static int attempt_evicting_dead_holder(Lock *lock, char **holder) {
    const int result = attempt(lock);
    if (result != EEXIST)
        return result;
    *holder = other_holder(lock);
    if (*holder && process_state(*holder) != PROCESS_DEAD)
        return EEXIST;
    return evict(lock, *holder) ? attempt(lock) : errno;
}

bool lock_try(Lock *lock) {
    g_autofree char *holder = NULL;
    return attempt_evicting_dead_holder(lock, &holder) == 0;
}

// Returns a value that changes with each heartbeat of the holder. Hosts' clocks differ, so it is
// never read as a time.
static gint64 heartbeat_of(const Lock *lock, const char *holder) {
    g_autofree char *file = g_build_filename(lock->folder, holder, NULL);
    struct stat status = {0};
    stat(file, &status);
    return status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
}

static bool give_up(const Lock *lock, const char *holder, double waited, GError **error) {
    g_autofree char *who = process_describe(holder ? holder : "another process");
    return FAIL(error, ERROR_FAILED, "%s is locked by %s; gave up after %s", lock->path, who,
                format_time(round(waited)).text);
}

bool lock_acquire(Lock *lock, GError **error) {
    const double start = clock_now();
    double silent_since = start;
    for (gint64 last_heartbeat = 0;;) {
        g_autofree char *holder = NULL;
        const int result = attempt_evicting_dead_holder(lock, &holder);
        if (result != EEXIST)
            return result == 0 || FAIL(error, ERROR_FAILED, "cannot write %s: %s (making %s)",
                                       lock->path, g_strerror(result), lock->folder);
        const double now = clock_now();
        const gint64 latest = heartbeat_of(lock, holder);
        silent_since = latest == last_heartbeat ? silent_since : now;
        last_heartbeat = latest;
        const bool is_silent = now - silent_since > peer_timeout_seconds();
        if (is_silent && holder && process_state(holder) == PROCESS_ELSEWHERE &&
            evict(lock, holder))
            silent_since = now;
        else if (is_silent || (interrupt_pending() && now - start > 0.5))
            return give_up(lock, holder, now - start, error);
        g_usleep((gulong)(1e6 * g_random_double() * CLAMP((now - start) / 8, 1e-3, 0.25)));
    }
}

static void *heartbeat_thread(void *pointer) {
    const Lock *lock = pointer;
    while (
        !g_async_queue_timeout_pop(lock->stop_heartbeat, (guint64)(peer_timeout_seconds() * 1e5)))
        utimensat(AT_FDCWD, lock->own_file, NULL, 0);
    return NULL;
}

void lock_keep_alive(Lock *lock) {
    lock->stop_heartbeat = g_async_queue_new();
    lock->heartbeat = g_thread_new("heartbeat", heartbeat_thread, lock);
}

bool lock_check_held(const Lock *lock, GError **error) {
    return (lock->held && utimensat(AT_FDCWD, lock->own_file, NULL, 0) == 0) ||
           FAIL(error, ERROR_FAILED,
                "%s: another writer took over the lock after this process stalled for too long",
                lock->path);
}

void lock_release(Lock *lock) {
    if (lock->heartbeat) {
        g_async_queue_push(lock->stop_heartbeat, lock);
        g_thread_join(g_steal_pointer(&lock->heartbeat));
        g_async_queue_unref(lock->stop_heartbeat);
    }
    if (lock->held)
        evict(lock, lock->own_name);
    lock->held = false;
}
