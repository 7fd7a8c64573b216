// Describes a collective: an operation that all members of a group carry out together.
#pragma once

#include "api/precision.h"
#include "base/json.h"

typedef enum {
    ALL_REDUCE,
    ALL_GATHER,
    REDUCE_SCATTER,
    ALL_TO_ALL,
    BROADCAST,
    SEND_RECEIVE, // each member sends bytes to its partner; it has no name, and needs NCCL
} CollectiveOperation;

extern const char *const collective_operation_names[];

// Reductions are sums, a broadcast comes from member 0, and input and output are separate arrays.
// Each array is one part, or a part for each member in the members' order.
typedef struct {
    CollectiveOperation operation;
    Precision precision;
    int members;
    uint64_t part_bytes;
    bool uses_nccl; // otherwise the ranks carry it out over MPI, between their relays' boxes
} Collective;

static inline int collective_input_parts(const Collective *collective) {
    return collective->operation == REDUCE_SCATTER || collective->operation == ALL_TO_ALL
               ? collective->members
               : 1;
}

static inline int collective_output_parts(const Collective *collective) {
    return collective->operation == ALL_GATHER || collective->operation == ALL_TO_ALL
               ? collective->members
               : 1;
}

// Returns the bytes of the larger array, which is the size that nccl-tests prints.
uint64_t collective_size(const Collective *collective);

// Returns the bytes that bus bandwidth counts: the size times nccl-tests' factor.
double collective_bus_bytes(const Collective *collective);

// What the members of a group settle among themselves. Each proposes one, and all get the largest
// `value` and the first `text` that is not empty.
typedef struct {
    double value;
    char text[256];
} Agreement;

extern const Field agreement_fields[];

// A worker's place in a group that runs in lockstep: all members run the same operations in the
// same order, or else they would wait for each other for ever.
typedef struct {
    int member, members;
    int sends_to, receives_from; // for SEND_RECEIVE
    // Waits for all members. Fails if another member has failed.
    bool (*agree)(void *context, Agreement *agreement, GError **error);
    void *context;
} Lockstep;

// Without a `lockstep`, these functions leave the value as it is.
bool agree_on_largest(const Lockstep *lockstep, double *value, GError **error);
bool agree_on_any(const Lockstep *lockstep, bool *is_true, GError **error);
bool await_members(const Lockstep *lockstep, GError **error);
