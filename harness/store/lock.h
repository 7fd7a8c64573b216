// Lets only one process at a time write a file. The lock is a folder FILE.lock that holds a file
// named after the writer. The file system's own locks are not enough: on Lustre and NFS they are
// often local to a node.
#pragma once

#include "base/error.h"

typedef struct Lock Lock;

Lock *lock_new(const char *path);
void lock_free(Lock *lock); // also releases the lock
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lock, lock_free)

// Waits for the lock for as long as it changes hands or its holder sends heartbeats. A dead
// holder's lock is cleared: at once if the holder was on this host, and otherwise after
// peer_timeout_seconds() without a heartbeat.
bool lock_acquire(Lock *lock, GError **error);

// Takes the lock if it is free, without waiting.
bool lock_try(Lock *lock);

// Starts a thread that sends heartbeats until the lock is released. Call it before a long hold.
void lock_keep_alive(Lock *lock);

// Fails if another process has cleared the lock, believing this process dead.
bool lock_check_held(const Lock *lock, GError **error);

void lock_release(Lock *lock);
