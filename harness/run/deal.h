// Decides which devices a job takes, and which rank measures each.
#pragma once

#include "base/exit_status.h"
#include "run/cluster.h"
#include "spec/job.h"

// Something for the user to know. With a status other than EXIT_OK, it is a problem of the run.
typedef struct {
    ExitStatus status;
    const char *host; // or NULL
    char *text;
} Remark;

// Fills each node's assignments. Returns an array of Remark.
GArray *deal_devices(Cluster *cluster, const Job *job);
