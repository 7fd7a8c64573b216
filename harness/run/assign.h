// Decides which devices a job takes, and which rank measures each.
#pragma once

#include "base/exit_status.h"
#include "run/cluster.h"
#include "spec/job.h"

// Something for the user to know. With a status other than EXIT_OK, it is a problem of the run.
typedef struct {
    ExitStatus status;
    char host[sizeof((HostRecord){0}.name)], host_id[sizeof((HostRecord){0}.id)]; // may be empty
    char device_id[sizeof((DeviceInfo){0}.id)];
    char *text;
} Diagnostic;

// `node` may be NULL.
Diagnostic diagnostic_new(const Node *node, ExitStatus status, char *text);

// Fills each node's assignments. Returns an array of Diagnostic.
GArray *assign_devices(Cluster *cluster, const Job *job);
