// Chooses the nodes of a launch: one start of a user's MPI program across the run's nodes.
#pragma once

#include "run/cluster.h"
#include "wire/messages.h"

// Sets the target's `nodes` and `devices_per_node`.
void count_launch_nodes(const Cluster *cluster, Target *target);

// Sets the task's `hosts`. The task's parameters must have been resolved.
bool plan_launch(const Cluster *cluster, Task *task, GError **error);
