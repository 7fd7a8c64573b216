#include "api/relay.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

// Drivers pin whole pages, and refuse to pin one twice.
static size_t in_pages(uint64_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return (size + page - 1) / page * page;
}

static size_t mapped_size(uint64_t box_size) {
    return in_pages(sizeof(RelayState)) + 2 * in_pages(box_size);
}

// Takes ownership of the descriptor. `is_ready` is false if an earlier system call has failed.
static Relay *map(int descriptor, uint64_t size, bool is_ready, GError **error) {
    char *start =
        is_ready ? mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                 : MAP_FAILED;
    if (start == MAP_FAILED) {
        FAIL(error, ERROR_SETUP, "the rank and its worker cannot share memory: %s",
             g_strerror(errno));
        close(descriptor);
        return NULL;
    }
    char *outbox = start + in_pages(sizeof(RelayState));
    Relay *relay = g_new(Relay, 1);
    *relay = (Relay){(RelayState *)start, outbox, outbox + in_pages(size), descriptor};
    FORMAT_TEXT(relay->path, "/proc/%d/fd/%d", (int)getpid(), descriptor);
    return relay;
}

Relay *relay_create(uint64_t size, uint64_t own, uint64_t sender, GError **error) {
    const int descriptor = memfd_create("gpuvet-relay", MFD_CLOEXEC);
    Relay *relay =
        map(descriptor, size,
            descriptor >= 0 && ftruncate(descriptor, (off_t)mapped_size(size)) == 0, error);
    if (relay)
        *relay->state = (RelayState){.size = size, .own = own, .sender = sender};
    return relay;
}

Relay *relay_open(const char *path, GError **error) {
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    uint64_t size = 0;
    const bool is_ready = descriptor >= 0 && read(descriptor, &size, sizeof size) == sizeof size;
    return map(descriptor, size, is_ready, error);
}

void relay_close(Relay *relay) {
    munmap(relay->state, mapped_size(relay->state->size));
    close(relay->descriptor);
    g_free(relay);
}

bool relay_swap(Relay *relay, GError **error) {
    const uint64_t ticket = ++relay->state->asked;
    while (relay->state->answered < ticket)
        sched_yield();
    return !relay->state->is_broken ||
           FAIL(error, ERROR_UNAVAILABLE, "a partner in the exchange failed");
}
