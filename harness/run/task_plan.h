// Makes a case concrete for each seat of a party, or finds why it cannot run there.
#pragma once

#include "run/schedule.h"
#include "wire/messages.h"

typedef struct {
    Task task; // fit to be recorded, even with an obstacle
    WorkModel work;
    GError *skip_reason;
} TaskPlan;

// Fills one for each seat. If any seat has an obstacle, all have, and it is false.
bool plan_group_tasks(const Cluster *cluster, const Group *group, const Case *asked,
                      TaskPlan *plans);

// The `measure` for that seat's rank.
json_t *task_plan_message(const Group *group, guint position, const TaskPlan *plan);
