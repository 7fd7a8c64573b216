// Runs collectives through NCCL, which is opened at run time: a build needs no part of it.
#pragma once

#include "api/context.h"

typedef struct Nccl Nccl;

// Returns whether the back end can use NCCL, and the library is installed.
bool nccl_is_usable(const Backend *backend);

// Joins the members of `bench->lockstep` in one communicator. All members must call it.
Nccl *nccl_join(BenchContext *bench, GError **error);
void nccl_leave(Nccl *nccl);

// Enqueues the collective on queue 0, from one device buffer to another.
bool nccl_enqueue(Nccl *nccl, const Collective *collective, const Buffer *input,
                  const Buffer *output, GError **error);

// Fails if NCCL has met an error in the background. Otherwise adds the facts library_version,
// transport and nccl_settings.
bool nccl_report(const Nccl *nccl, Outcome *outcome, GError **error);
