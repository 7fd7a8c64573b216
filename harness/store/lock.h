// Writers of one file take turns, through a folder FILE.lock that holds the writer's name. The file
// system's own locks will not do: on Lustre and NFS they are often local to a node.
#pragma once

#include "base/error.h"

typedef struct Lock Lock;

Lock *lock_new(const char *path);
void lock_free(Lock *lock); // releases it too
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lock, lock_free)

// Waits as long as the lock changes hands or its holder shows life. A dead holder's lock is
// cleared: at once if it was on this host, and otherwise once it has been still for
// peer_timeout_seconds().
bool lock_acquire(Lock *lock, GError **error);

// Does not wait.
bool lock_try(Lock *lock);

// For a long hold: shows life until the release.
void lock_keep_alive(Lock *lock);

// False if another process has taken this one for dead.
bool lock_is_held(const Lock *lock);

void lock_release(Lock *lock);
