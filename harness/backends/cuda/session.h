// Declares the session and the functions that the files of the CUDA back end share.
#pragma once

#include "api/backend.h"

#include <cuda_runtime_api.h>

struct Session {
    int device;
    bool has_peer;    // a peer's calls in this process may leave another device current
    bool is_confined; // confined to some of the multiprocessors
    cudaStream_t streams[MAX_QUEUES];
    cudaEvent_t start, ends[MAX_QUEUES];
};

bool cuda_succeeded(cudaError_t status, const char *call, GError **error);

#define CUDA(error, function, ...) cuda_succeeded(function(__VA_ARGS__), #function, error)

bool cuda_discover(Inventory *inventory, GError **error);
bool cuda_allocate(Session *session, Buffer *buffer, GError **error);
void cuda_release(Session *session, Buffer *buffer);

// Makes current a context with about `*units` multiprocessors, and sets `*units` to the actual
// number.
bool cuda_confine(Session *session, int *units, GError **error);

extern const FftLibrary cufft_library;
extern const Graphs cuda_graphs;
