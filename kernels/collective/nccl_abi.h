// Declares the part of NCCL 2.7 and later that gpuvet calls, so that a build needs no nccl.h.
#pragma once

#include <stddef.h>

typedef struct {
    char internal[128];
} NcclId;

typedef struct ncclComm NcclComm;

enum { NCCL_SUCCESS, NCCL_CUDA_ERROR, NCCL_SYSTEM_ERROR };
enum { NCCL_SUM };
enum { NCCL_BYTE = 1, NCCL_FLOAT = 7, NCCL_DOUBLE = 8 };

int ncclGetVersion(int *version);
const char *ncclGetErrorString(int result);
const char *ncclGetLastError(NcclComm *comm); // from 2.13
int ncclGetUniqueId(NcclId *id);
int ncclCommInitRank(NcclComm **comm, int ranks, NcclId id, int rank);
int ncclCommAbort(NcclComm *comm);
int ncclCommGetAsyncError(NcclComm *comm, int *result);
int ncclGroupStart(void);
int ncclGroupEnd(void);
int ncclAllReduce(const void *input, void *output, size_t count, int type, int reduction,
                  NcclComm *comm, void *stream);
int ncclReduceScatter(const void *input, void *output, size_t output_count, int type, int reduction,
                      NcclComm *comm, void *stream);
int ncclAllGather(const void *input, void *output, size_t input_count, int type, NcclComm *comm,
                  void *stream);
int ncclBroadcast(const void *input, void *output, size_t count, int type, int root, NcclComm *comm,
                  void *stream);
int ncclSend(const void *input, size_t count, int type, int peer, NcclComm *comm, void *stream);
int ncclRecv(void *output, size_t count, int type, int peer, NcclComm *comm, void *stream);
