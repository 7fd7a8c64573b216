// Breaks a collective into messages between members. MPI's own collectives would need a rank for
// each member, and one rank may serve all the devices of a node. Reductions and all_gather go
// around a ring, all_to_all goes straight to each member, and a broadcast goes down a chain.
#pragma once

#include "api/collective.h"

// A member copies, then sends and receives at once, then adds. A part with no bytes is left out.
typedef struct {
    struct {
        char *to;
        const char *from;
        size_t bytes;
    } copy;
    struct {
        int member;
        const char *from;
        size_t bytes;
    } send;
    struct {
        int member;
        char *to;
        size_t bytes;
        const char *addend; // if set, it is added to what arrives
    } receive;
} CollectiveStep;

// One member's arrays. Each has room for collective_size() bytes.
typedef struct {
    int member;
    const char *input;
    char *output;
} MemberArrays;

int collective_step_count(const Collective *collective);
CollectiveStep collective_step(const Collective *collective, MemberArrays arrays, int number);
