// Messages between ranks. Nothing here waits, so that an idle rank can sleep rather than spin.
// Without a launcher there is one rank, and MPI never starts.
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
    GQueue abandoned; // memory of parcels that never arrived; MPI cannot end in order after that
} Comm;

// Fails if the launcher started several tasks that MPI does not join into one job.
bool comm_start(Comm *comm, GError **error);
void comm_finish(Comm *comm);

// Ends all ranks, also one that no longer answers.
void comm_abort(ExitStatus status);

// Takes the message over.
void comm_send(Comm *comm, int rank, CommTag tag, json_t *message);

// The next message, or NULL.
json_t *comm_receive(Comm *comm, CommTag tag, int *sender);

// Bytes on their way, on a line that both ends give the same number. They must stay where they are
// until it has arrived. Without a launcher, the first parcel starts MPI.
typedef struct CommRequest CommRequest;

CommRequest *comm_post_send(Comm *comm, int rank, int data_tag, const void *bytes, size_t size);
CommRequest *comm_post_receive(Comm *comm, int rank, int data_tag, void *bytes, size_t size);

// True if there is a parcel, and it has arrived. It is then freed, and NULL.
bool comm_request_check(CommRequest **request);

// For one that was to be received, and that nobody will send.
void comm_request_cancel(CommRequest *request);

// How MPI reaches a rank on this machine, or on another: "Open MPI v4.1.4: pml ob1 + btl tcp".
char *comm_transport(const Comm *comm, int rank, bool is_local);
