// Decides which devices a job uses, and which rank measures each device.
#pragma once

#include "base/exit_status.h"
#include "run/cluster.h"
#include "spec/job.h"

// A message for the user. Unless its status is EXIT_OK, it is also stored as a problem of the run.
typedef struct {
    ExitStatus status;
    char host[sizeof((HostRecord){0}.name)], host_id[sizeof((HostRecord){0}.id)]; // may be empty
    char device_id[sizeof((DeviceInfo){0}.id)];
    char *text;
} Diagnostic;

// Takes ownership of `text`. `node` is NULL for a message about the whole run.
Diagnostic diagnostic_new(const Node *node, ExitStatus status, char *text);

// Fills each node's assignments. Returns an array of Diagnostic.
GArray *assign_devices(Cluster *cluster, const Job *job);
