// A stand-in for libnccl.so.2, for pointers to host memory. Each call waits until its data has
// arrived, and like the real library it waits for ever for a member that has died. ncclCommAbort()
// waits until every other member has called it too, or has exited. The members share a file in the
// current folder, which has a mailbox for each ordered pair of them.
//
//   FAKE_NCCL_SPOILS    member 1 receives a wrong first element from member 0
//   FAKE_NCCL_REFUSES   the member with this number cannot join
#include "collective/nccl_abi.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { LARGEST_MESSAGE = 4 << 20, INVALID_USAGE = 5, MOST_MEMBERS = 8 };

typedef struct {
    atomic_bool is_full;
    size_t bytes;
    _Alignas(double) char data[LARGEST_MESSAGE];
} Mailbox;

struct ncclComm {
    int ranks, rank;
    Mailbox *boxes;
    int file; // on which each member holds a shared lock
};

// NCCL's interface keeps the calls of a group in the library, so they cannot be a parameter.
static struct {
    NcclComm *comm; // the latest, so that one that is never aborted does not count as a leak
    struct {
        void *output;
        size_t count;
        int type, peer;
    } receives[MOST_MEMBERS];
    int count;
} group; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static size_t width(int type) {
    return type == NCCL_DOUBLE ? sizeof(double) : type == NCCL_FLOAT ? sizeof(float) : 1;
}

static Mailbox *await_box(const NcclComm *comm, int from, int to, bool is_full) {
    Mailbox *box = &comm->boxes[from * comm->ranks + to];
    while (box->is_full != is_full)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    return box;
}

int ncclSend(const void *input, size_t count, int type, int peer, NcclComm *comm, void *stream) {
    (void)stream;
    if (count * width(type) > LARGEST_MESSAGE)
        return INVALID_USAGE;
    Mailbox *box = await_box(comm, comm->rank, peer, false);
    box->bytes = count * width(type);
    memcpy(box->data, input, box->bytes);
    if (getenv("FAKE_NCCL_SPOILS") && comm->rank == 0 && peer == 1)
        memset(box->data, 0, width(type));
    box->is_full = true;
    return NCCL_SUCCESS;
}

static int receive(void *output, size_t count, int type, int peer, NcclComm *comm, bool adds) {
    Mailbox *box = await_box(comm, peer, comm->rank, true);
    if (box->bytes != count * width(type))
        return INVALID_USAGE;
    if (!adds)
        memcpy(output, box->data, box->bytes);
    for (size_t i = 0; adds && i < count; i++) {
        if (type == NCCL_DOUBLE)
            ((double *)output)[i] += ((double *)box->data)[i];
        else
            ((float *)output)[i] += ((float *)box->data)[i];
    }
    box->is_full = false;
    return NCCL_SUCCESS;
}

int ncclGroupStart(void) {
    group.count = 0;
    return NCCL_SUCCESS;
}

int ncclRecv(void *output, size_t count, int type, int peer, NcclComm *comm, void *stream) {
    (void)stream;
    group.comm = comm;
    group.receives[group.count++] = (__typeof__(group.receives[0])){output, count, type, peer};
    return NCCL_SUCCESS;
}

int ncclGroupEnd(void) {
    int result = NCCL_SUCCESS;
    for (int i = 0; !result && i < group.count; i++)
        result = receive(group.receives[i].output, group.receives[i].count, group.receives[i].type,
                         group.receives[i].peer, group.comm, false);
    return result;
}

// Sends to every member, and receives from the first `senders`. An output that does not advance
// holds the sum.
static int exchange(const char *input, bool input_advances, char *output, bool output_advances,
                    size_t count, int type, int senders, NcclComm *comm) {
    const size_t bytes = count * width(type);
    int result = NCCL_SUCCESS;
    for (int peer = 0; !result && comm->rank < senders && peer < comm->ranks; peer++)
        result = ncclSend(input + (input_advances ? (size_t)peer * bytes : 0), count, type, peer,
                          comm, NULL);
    for (int peer = 0; !result && peer < senders; peer++)
        result = receive(output + (output_advances ? (size_t)peer * bytes : 0), count, type, peer,
                         comm, !output_advances && peer > 0);
    return result;
}

int ncclAllReduce(const void *input, void *output, size_t count, int type, int reduction,
                  NcclComm *comm, void *stream) {
    return reduction != NCCL_SUM || !stream
               ? INVALID_USAGE
               : exchange(input, false, output, false, count, type, comm->ranks, comm);
}

int ncclReduceScatter(const void *input, void *output, size_t output_count, int type, int reduction,
                      NcclComm *comm, void *stream) {
    return reduction != NCCL_SUM || !stream
               ? INVALID_USAGE
               : exchange(input, true, output, false, output_count, type, comm->ranks, comm);
}

int ncclAllGather(const void *input, void *output, size_t input_count, int type, NcclComm *comm,
                  void *stream) {
    return !stream ? INVALID_USAGE
                   : exchange(input, false, output, true, input_count, type, comm->ranks, comm);
}

int ncclBroadcast(const void *input, void *output, size_t count, int type, int root, NcclComm *comm,
                  void *stream) {
    return root != 0 || !stream ? INVALID_USAGE
                                : exchange(input, false, output, false, count, type, 1, comm);
}

// The name is at the end of the id, after zeros, so that an id that is cut short does not work.
enum { NAME_AT = 100 };

int ncclGetUniqueId(NcclId *id) {
    *id = (NcclId){{[NAME_AT] = 'n', 'c', 'c', 'l', 'X', 'X', 'X', 'X', 'X', 'X'}};
    return close(mkstemp(id->internal + NAME_AT)) == 0 ? NCCL_SUCCESS : NCCL_SYSTEM_ERROR;
}

static size_t file_size(int ranks) {
    return (size_t)ranks * (size_t)ranks * sizeof(Mailbox);
}

static void log_transports(void) {
    const char *path = getenv("NCCL_DEBUG_FILE");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        return;
    fputs("NCCL INFO Channel 00/0 : 0[0] -> 1[1] via P2P/CUMEM/read\n"
          "NCCL INFO Channel 00/0 : 1[1] -> 2[0] [send] via NET/IB/3/GDRDMA\n"
          "NCCL INFO Channel 01/0 : 0[0] -> 1[1] via P2P/CUMEM\n",
          file);
    fclose(file);
}

int ncclCommInitRank(NcclComm **comm, int ranks, NcclId id, int rank) {
    const char *refused = getenv("FAKE_NCCL_REFUSES");
    if (ranks > MOST_MEMBERS || (refused && strtol(refused, NULL, 10) == rank))
        return INVALID_USAGE;
    const int file = open(id.internal + NAME_AT, O_RDWR);
    void *boxes = ftruncate(file, (off_t)file_size(ranks)) == 0
                      ? mmap(NULL, file_size(ranks), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    if (boxes == MAP_FAILED || flock(file, LOCK_SH) != 0 || !(*comm = malloc(sizeof **comm))) {
        close(file);
        return NCCL_SYSTEM_ERROR;
    }
    **comm = (NcclComm){ranks, rank, boxes, file};
    group.comm = *comm;
    log_transports();
    char byte = 0, bytes[MOST_MEMBERS];
    return exchange(&byte, false, bytes, true, 1, NCCL_BYTE, ranks, *comm); // waits for all
}

int ncclCommAbort(NcclComm *comm) {
    flock(comm->file, LOCK_UN);
    flock(comm->file, LOCK_EX);
    close(comm->file);
    munmap(comm->boxes, file_size(comm->ranks));
    free(comm);
    return NCCL_SUCCESS;
}

int ncclCommGetAsyncError(NcclComm *comm, int *result) {
    *result = NCCL_SUCCESS;
    return comm ? NCCL_SUCCESS : INVALID_USAGE;
}

int ncclGetVersion(int *version) {
    *version = 22809;
    return NCCL_SUCCESS;
}

const char *ncclGetErrorString(int result) {
    return result == INVALID_USAGE ? "invalid usage" : "unhandled system error";
}
