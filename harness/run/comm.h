// Sends messages between ranks over MPI. Sending and receiving never block, so that an idle rank
// can sleep rather than spin. Without a launcher there is one rank, and messages need no MPI.
#pragma once

#include "base/exit_status.h"
#include "base/json.h"

enum {
    COORDINATOR_RANK = 0,
    WATCHING_RANK = 1, // ends the run if the coordinator stops answering
};

typedef enum { TO_AGENT, TO_COORDINATOR, COMM_TAG_COUNT } CommTag;

typedef struct {
    int rank, size;
    int machine;           // the lowest rank on the same machine
    char mpi_version[128]; // empty if MPI did not start
    GQueue from_self[COMM_TAG_COUNT];
    GQueue sending;
    // Buffers of requests that never completed. If there are any, MPI cannot shut down cleanly.
    GQueue abandoned;
} Comm;

// Fails if the launcher started several tasks that MPI does not join into one job.
bool comm_start(Comm *comm, GError **error);
void comm_finish(Comm *comm);

// Ends all ranks, including any that no longer answers.
void comm_abort(ExitStatus status);

// Queues a message for `rank`, and takes ownership of the message.
void comm_send(Comm *comm, int rank, CommTag tag, json_t *message);

// Returns the next message, or NULL if none has arrived.
json_t *comm_receive(Comm *comm, CommTag tag, int *sender);

// A transfer of raw bytes that is in progress. Sender and receiver must give the same `data_tag`,
// and the buffer must stay valid until the request completes. Without a launcher, the first request
// starts MPI.
typedef struct CommRequest CommRequest;

CommRequest *comm_post_send(Comm *comm, int rank, int data_tag, const void *bytes, size_t size);
CommRequest *comm_post_receive(Comm *comm, int rank, int data_tag, void *bytes, size_t size);

// Returns true if `*request` is set and has completed. The request is then freed and set to NULL.
bool comm_request_check(CommRequest **request);

// Cancels and frees a receive request for which no rank will send.
void comm_request_cancel(CommRequest *request);

// Describes how MPI reaches `rank`, such as "Open MPI v4.1.4: pml ob1 + btl tcp". `is_local` says
// whether that rank is on this machine.
char *comm_transport(const Comm *comm, int rank, bool is_local);
