// Makes a case concrete for each seat of a party, or finds why it cannot run there.
#pragma once

#include "run/schedule.h"
#include "wire/messages.h"

typedef struct {
    Task task; // fit to be recorded, even with an obstacle
    Work work;
    GError *obstacle;
} Briefing;

// Fills one for each seat. If any seat has an obstacle, all have, and it is false.
bool brief_party(const Cluster *cluster, const Party *party, const Case *asked,
                 Briefing *briefings);

// The `measure` for that seat's rank.
json_t *briefing_message(const Party *party, guint position, const Briefing *briefing);
