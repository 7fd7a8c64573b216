// Runs a collective between the members' buffers, through NCCL or MPI. Under MPI, the input is
// copied down to the relay's outbox, and the output up from its inbox.
#pragma once

#include "api/benchmark.h"
#include "collective/nccl.h"

enum { LIBRARY_AUTO, LIBRARY_NCCL, LIBRARY_MPI };

extern const char *const communicator_library_names[];

#define COMMUNICATOR_LIBRARY_PARAM                                                                 \
    {                                                                                              \
        "library", PARAM_CHOICE, .excluded_from_key = true, .default_value = "auto",               \
                                 .choices = communicator_library_names,                            \
                                 .help = "auto is NCCL if every member can use it, otherwise MPI"  \
    }

typedef struct {
    Collective collective;
    Buffer *input, *output;
    Buffer *outbox, *inbox; // only if data is copied through the host
    Nccl *nccl;
} Communicator;

bool communicator_check_path(const Value *library, bool on_device, GError **error);
void communicator_resolve_library(Value *library, bool on_device, const Target *target);

// Allocates `input` and `output`: on the device, or for MPI alone on the host.
bool communicator_open(Communicator *communicator, BenchContext *bench,
                       const Collective *collective, bool on_device, GError **error);
void communicator_close(Communicator *communicator);

// Poisons the output, and the copies on the host.
bool communicator_reset(const Communicator *communicator, BenchContext *bench, GError **error);

// Runs after the work on queue 0, and before whatever is enqueued there next.
bool communicator_enqueue(const Communicator *communicator, BenchContext *bench, GError **error);

// Checks the member's own part in the latest operation: its copies to and from the host, or NCCL's
// state. It cannot tell whether the right data has arrived.
bool communicator_verify(const Communicator *communicator, BenchContext *bench, GError **error);

// Turns an ERROR_WRONG about the output into one that any member or link may have caused, and
// returns false. `sender` is the member whose data is wrong, or -1.
bool communicator_wrong_arrival(int sender, GError **error);
